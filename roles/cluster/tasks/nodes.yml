# All that comes before Slurm's daemons.

- include_role: {name: existing_cluster, tasks_from: save}
  when: existing_cluster_here.hand_built | default(false)

- include_role: {name: repositories}
  when: repositories_wanted

- import_role: {name: service_accounts}
- import_role: {name: hosts_file}
# Before time_sync, in which a new node waits for the head's clock.
- include_role: {name: firewall}
  when: cluster_firewall | bool
- import_role: {name: time_sync}
  when: time_sync_enabled | bool

- include_role: {name: shared_storage}
  when: shared_storage_used
- include_role: {name: cluster_users}
  when: cluster_users_wanted

# After all that may give the deployment account a key.
- include_role: {name: shared_storage, tasks_from: spare_keys}
  when: shared_storage_used

- import_tasks: require_head.yml

# These are includes, so that their run_once tasks fall to a host that takes part.
- include_role: {name: munge}
  when: cluster_uses_slurm
- include_role: {name: mpi, tasks_from: before_slurm}
  when: cluster_submits and cluster_mpi | bool and mpi_platform.before_slurm is defined
- include_role: {name: slurm_install}
  when: cluster_uses_slurm
- import_role: {name: controller_state}
- import_role: {name: sinteractive}
  when: cluster_submits and groups.login | default([]) | length > 0

- include_role: {name: nvidia}
  when: nvidia_wants_driver or nvidia_wants_toolkit

- import_role: {name: cluster_plan, tasks_from: survey}
  when: cluster_plan.provisional and not ansible_check_mode

- import_role: {name: kernel_arguments}

- import_role: {name: cluster_plan, tasks_from: survey}
  when: kernel_arguments_rebooted | length > 0 and not ansible_check_mode

# Before slurm.conf, which names the programs that these install.
- import_tasks: software.yml

- include_role: {name: slurm_mail}
  when: cluster_is_controller and slurm_mail_relay is truthy

- include_role: {name: nvidia, tasks_from: containers}
  when: nvidia_wants_toolkit
