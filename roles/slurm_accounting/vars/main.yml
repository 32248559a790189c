slurm_accounting_host: "{{ groups.accounting | first }}"
slurm_accounting_database: slurm_acct_db
slurm_accounting_client_conf: /etc/slurm/hpcplay-sacctmgr.conf

slurm_accounting_variables:
  cluster_name: "{{ cluster_name }}"
  cluster_users: "{{ cluster_users_all }}"
  slurm_qos: "{{ slurm_qos }}"
  slurm_accounts: "{{ slurm_accounts }}"
  slurm_default_account: "{{ slurm_default_account }}"
  slurm_test_user: "{{ slurm_test_user }}"

slurm_accounting_limits_gpus: >-
  {{ slurm_qos | default([], true) | map(attribute='max_gpus_per_user', default='') | map('string')
     | select('match', '\s*\d') | list | length > 0 }}

# A null leaves its key out.
slurm_accounting_keys:
  AccountingStorageEnforce: "{{ 'associations,limits,qos' if slurm_accounting_enforce | bool else none }}"
  AccountingStorageTRES: "{{ 'gres/gpu' if slurm_accounting_limits_gpus else none }}"
  PriorityWeightFairshare: 10000
  PriorityWeightQOS: 10000
  PriorityWeightAge: 1000
slurm_accounting_slurm_conf: "{{ slurm_accounting_keys if cluster_has_accounting else {} }}"

# The keys of the new slurm.conf, in lower case, since slurm_conf may spell them in any.
slurm_accounting_settings: "{{ dict(cluster_plan.settings | map('lower') | zip(cluster_plan.settings.values())) }}"
