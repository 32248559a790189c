- name: Check the inventory's groups
  assert:
    that:
      - groups.head | default([]) | length == 1
      - groups.workers | default([]) | length > 0
    fail_msg: >-
      The inventory needs one host in the group 'head' and at least one in 'workers';
      it has {{ groups.head | default([]) | length }} and {{ groups.workers | default([]) | length }}.
    quiet: true
  run_once: true

- name: Leave other hosts alone
  meta: end_host
  when: not (cluster_is_head or cluster_is_worker)

# Everything that can be refused is refused here, before the first change.
- name: Check the switches
  assert:
    that: "[cluster_reboot, time_sync_enabled] | map('string') | reject('match', cluster_switch_pattern) | list == []"
    fail_msg: cluster_reboot and time_sync_enabled must be true or false.
    quiet: true
  any_errors_fatal: true

- import_role: {name: time_sync, tasks_from: check}
- import_role: {name: slurm_install, tasks_from: check}
- import_role: {name: slurm_config, tasks_from: check}
- import_role: {name: slurm_proof, tasks_from: check}
- import_role: {name: cluster_plan}
- import_role: {name: service_accounts, tasks_from: check}

- import_role: {name: service_accounts}
- import_role: {name: hosts_file}
- import_role: {name: time_sync}
  when: time_sync_enabled | bool

- import_tasks: require_head.yml
- import_role: {name: munge}
- import_role: {name: slurm_install}

- import_role: {name: cluster_plan, tasks_from: survey}
  when: cluster_plan.provisional and not ansible_check_mode

- import_role: {name: kernel_arguments}

- import_role: {name: cluster_plan, tasks_from: survey}
  when: kernel_arguments_rebooted | length > 0 and not ansible_check_mode

- import_tasks: require_head.yml
- import_role: {name: slurm_config}

- import_tasks: require_head.yml
- import_role: {name: slurm_services}

- import_tasks: require_head.yml
- import_role: {name: slurm_proof}
  when: not ansible_check_mode
