# Everything that can be refused is refused here, before the first change.

- name: Check the switches
  assert:
    that: cluster_wrong_switches | length == 0
    fail_msg: "{{ cluster_wrong_switches | join(' and ') }} must be true or false."
    quiet: true
  vars:
    cluster_wrong_switches: >-
      {{ cluster_switches | zip(query('vars', *cluster_switches) | map('string'))
         | rejectattr('1', 'match', cluster_switch_pattern) | map('first') | list }}
  any_errors_fatal: true

- import_role: {name: time_sync, tasks_from: check}
- import_role: {name: slurm_install, tasks_from: check}
- import_role: {name: slurm_mail, tasks_from: check}
- import_role: {name: slurm_config, tasks_from: check}
- import_role: {name: slurm_gres, tasks_from: check}
- import_role: {name: slurm_proof, tasks_from: check}
- import_role: {name: determined, tasks_from: check}
- include_role: {name: determined_check, tasks_from: check}
  when: cluster_has_determined
- import_role: {name: slurm_accounting, tasks_from: check}

- import_role: {name: cluster_plan}

# From here on, checks have the facts and the plan.
- include_role: {name: slurm_config, tasks_from: check_adoption}
  when: existing_cluster.head.hand_built and not slurm_adopt_discard | bool
- import_role: {name: slurm_config, tasks_from: check_jobs}
- include_role: {name: determined, tasks_from: check_hosts}
  when: cluster_has_determined
- import_role: {name: service_accounts, tasks_from: check}
- import_role: {name: firewall, tasks_from: check}
- import_role: {name: nvidia, tasks_from: check}
- import_role: {name: monitoring, tasks_from: check}

- import_role: {name: shared_storage, tasks_from: check}
- import_role: {name: cluster_users, tasks_from: check}
- import_role: {name: ssh_restriction, tasks_from: check}
- import_role: {name: controller_state, tasks_from: check}
- include_role: {name: slurm_accounting, tasks_from: check_hosts}
  when: cluster_has_accounting

- import_role: {name: lmod, tasks_from: check}
- import_role: {name: job_tmp, tasks_from: check}
- import_role: {name: job_hooks, tasks_from: check}
- import_role: {name: health_check, tasks_from: check}
- import_role: {name: mpi, tasks_from: check}
- import_role: {name: container_runtime, tasks_from: check}
