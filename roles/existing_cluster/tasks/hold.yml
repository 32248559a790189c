# A controller without saved jobs knows none of those that its workers run, and has them killed.

- import_role: {name: controller_state, tasks_from: look}

- when: controller_state_saved.rc == 1 and not slurm_start_without_state | bool
  block:
    - name: Say why the controller is not started
      warn:
        msg: >-
          The controller was NOT started. {{ cluster_head }} has no saved jobs in {{ cluster_plan.state_dir }}, but
          {{ existing_cluster.first_worker }} belongs to a cluster already, whose jobs an empty controller would kill.
          Run restore.yml. To start without them, run site.yml with -e slurm_start_without_state=true.
      run_once: true

    - meta: end_play
