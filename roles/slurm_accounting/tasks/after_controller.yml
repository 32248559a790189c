# The database takes a limit on GPUs only after a controller has started with AccountingStorageTRES=gres/gpu.
- name: Set the limits on GPUs
  slurm_accounting:
    variables: "{{ slurm_accounting_variables }}"
    survey: "{{ slurm_accounting_head.survey }}"
    client_conf: "{{ slurm_accounting_client_conf }}"
    database: "{{ slurm_accounting_database }}"
    controller_started: true
  when: cluster_is_accounting and slurm_accounting_limits_gpus and slurm_accounting_kept.gpu_limits_wait

# A backup that has lost slurmdbd along with the primary can start only from the controller's copy of the accounts.
# Left alone, the controller first writes that after five minutes.
- name: Have the controller save the accounts for its backup
  command:
    cmd: scontrol reconfigure
    creates: "{{ omit if slurm_accounting_kept is changed else cluster_plan.state_dir ~ '/assoc_mgr_state' }}"
  when: cluster_has_backup and cluster_is_head and cluster_is_accounting
