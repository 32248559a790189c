# Sets cluster_node and cluster_gpus, which describe one machine, and cluster_plan, which is the same everywhere.

- import_tasks: measure.yml

- import_role: {name: cluster, tasks_from: require_head}

- name: Plan the cluster
  slurm_plan:
    groups: "{{ cluster_inventory }}"
    members: "{{ cluster_members }}"
    surveys: "{{ cluster_active | map('extract', hostvars, 'cluster_node') | list }}"
    roster_file: "{{ cluster_roster_file }}"
    base_settings: "{{ query('vars', *cluster_plan_contributions) | combine }}"
    cluster_name: "{{ cluster_name }}"
    cluster_network: "{{ cluster_network }}"
    storage_network: "{{ storage_network }}"
    slurm_partitions: "{{ slurm_partitions }}"
    slurm_interactive_max_time: "{{ slurm_interactive_max_time }}"
    qos_names: "{{ ['normal'] + slurm_qos | default([], true) | map(attribute='name') | list }}"
    account_names: "{{ [slurm_default_account] + slurm_accounts | default([], true) | map(attribute='name') | list }}"
    slurm_conf: "{{ slurm_conf | combine(cluster_plan_meanwhile) if cluster_plan_meanwhile is defined else slurm_conf }}"
    slurm_confinement: "{{ slurm_confinement }}"
    slurm_head_reserved_cores: "{{ slurm_head_reserved_cores }}"
    slurm_head_reserved_memory_mb: "{{ slurm_head_reserved_memory_mb }}"
  delegate_to: "{{ cluster_head }}"
  run_once: true
  any_errors_fatal: true

- import_role: {name: slurm_config, tasks_from: check_limit}
