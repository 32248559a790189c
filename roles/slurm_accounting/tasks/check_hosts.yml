- name: Check that slurm_conf leaves room for the GPU limits
  assert:
    that: "'gres/gpu' in (slurm_accounting_settings.accountingstoragetres | default('') | lower).split(',')"
    fail_msg: A QoS has max_gpus_per_user, so AccountingStorageTRES in slurm_conf must list gres/gpu.
    quiet: true
  when: slurm_accounting_limits_gpus
  run_once: true

- when: cluster_is_accounting
  block:
    - import_role: {name: mariadb, tasks_from: check}
    - import_role: {name: slurmdbd, tasks_from: check}
    - import_tasks: gate.yml

- include_tasks: without_host.yml
  when: slurm_accounting_host not in cluster_active
