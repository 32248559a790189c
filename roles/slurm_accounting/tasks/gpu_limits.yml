# The database takes a limit on GPUs only after a controller has started with AccountingStorageTRES=gres/gpu.
- name: Set the limits on GPUs
  slurm_accounting:
    variables: "{{ slurm_accounting_variables }}"
    survey: "{{ slurm_accounting_head.survey }}"
    client_conf: "{{ slurm_accounting_client_conf }}"
    database: "{{ slurm_accounting_database }}"
    controller_started: true
  when: cluster_is_accounting and slurm_accounting_limits_gpus and slurm_accounting_kept.gpu_limits_wait
