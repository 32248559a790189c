- import_tasks: require_head.yml
- include_role: {name: existing_cluster, tasks_from: hold}
  when: existing_cluster.needs_state and not controller_state_old_dir and not cluster_restoring | default(false)

- include_role: {name: slurm_accounting}
  when: cluster_has_accounting
- include_tasks: slurm.yml
  when: cluster_uses_slurm
- import_role: {name: slurm_accounting, tasks_from: after_controller}
