# Refuses what cannot work, and then backs up. The run goes on as site.yml does, which also mends what an upgrade that
# was cut short has left.

- import_role: {name: maintenance, tasks_from: check}

- name: Check the settings of the upgrade
  assert:
    that:
      - "[upgrade_slurm, upgrade_system] | map('string') | reject('match', cluster_switch_pattern) | list == []"
      - upgrade_slurm_version is string and upgrade_slurm_version is match('(\d\d\.\d\d[\w.+~-]*)?\Z')
      - existing_cluster.head.recorded
    fail_msg: >-
      upgrade_slurm and upgrade_system must be true or false, and upgrade_slurm_version a version in quotes, such as
      "23.11". site.yml must have set the cluster up.
    quiet: true
  any_errors_fatal: true

- import_tasks: survey.yml

- include_tasks: check_path.yml
  when: cluster_upgrade_moves_slurm

- include_role: {name: cluster_backup, tasks_from: take}
  when: cluster_upgrade_due

# The controller must not give up the jobs of a worker whose slurmd is away, even if the run ends there.
- when: cluster_upgrade_moves_slurm and cluster_head in ansible_play_hosts
  block:
    - name: Give the workers 18 hours to answer
      set_fact:
        cluster_plan_meanwhile: {SlurmdTimeout: 65000}
      run_once: true

    - import_role: {name: cluster_plan, tasks_from: survey}
