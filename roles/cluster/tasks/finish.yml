# All that builds on the running daemons, and the proof.

- import_role: {name: ssh_restriction}
  when: cluster_uses_slurm

- include_role: {name: determined}
  when: cluster_has_determined

- include_role: {name: monitoring}
  when: monitoring_enabled

# After the last of Slurm's packages, whose rules it builds on.
- import_role: {name: log_rotation}
  when: log_rotation_enabled | bool and (cluster_is_controller or cluster_is_worker or cluster_is_accounting)

- include_role: {name: health_check, tasks_from: now}
  when: cluster_is_worker and health_check_active and not ansible_check_mode

- import_tasks: require_head.yml
- import_role: {name: slurm_proof}
  when: not ansible_check_mode

- include_role: {name: determined_check}
  vars: {determined_check_after_site: true}
  when: cluster_has_determined and not ansible_check_mode
