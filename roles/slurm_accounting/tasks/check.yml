- name: Check the declared accounts and QoS
  slurm_accounting_check:
    variables: "{{ slurm_accounting_variables }}"
    accounting: "{{ cluster_has_accounting }}"
    partitions: "{{ slurm_partitions | default([]) if cluster_has_accounting else [] }}"
  run_once: true
  any_errors_fatal: true
