# A controller that starts on an empty folder kills every job, so the state is copied before slurm.conf names the
# new one. The old folder is left as it is.

- import_role: {name: slurm_config, tasks_from: try}
  when: cluster_is_head

- import_role: {name: cluster, tasks_from: require_head}

- name: Forbid a rollback to the old state folder
  rollback_barrier:
    reason: It moved the controller's state, and the old copy is out of date. Set slurm_state_dir and run site.yml instead.
  when: cluster_is_head

- name: Stop the controllers while their state moves
  service:
    name: slurmctld
    state: stopped
  when: cluster_is_controller

- when: cluster_is_head
  block:
    - name: Copy the state, and set aside any that the new folder holds
      command:
        argv:
          - runuser
          - --user=slurm
          - --
          - sh
          - -ec
          - |
            test -e "$1/clustername"
            [ ! "$1" -ef "$2" ] || exit 0
            cd "$2"
            if [ -e clustername ]; then
              aside=$(mktemp -d replaced.XXXXXX)
              find . -mindepth 1 -maxdepth 1 ! -name 'replaced.*' -exec mv -t "$aside" {} +
            fi
            find "$1" -mindepth 1 -maxdepth 1 ! -name 'replaced.*' ! -name lost+found -exec cp -a -t . {} +
            sync -f .
          - sh
          - "{{ controller_state_old_dir }}"
          - "{{ cluster_plan.state_dir }}"
        chdir: /
  rescue:
    - name: Start the controller on its old state
      service:
        name: slurmctld
        state: started

    - name: Report that the state did not move
      fail:
        msg: >-
          Cannot copy {{ controller_state_old_dir }} to {{ cluster_plan.state_dir }}, so the controller keeps the former.
          {{ ansible_failed_result.stderr | default('') }}
