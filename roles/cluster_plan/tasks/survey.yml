# Sets cluster_node and cluster_gpus, which describe one machine, and cluster_plan, which is the same everywhere.

# rpm comes first, because a node with the clients alone has no daemon to ask. The indexes are root's.
- name: Look up Slurm's version
  shell: |
    package={{ slurm_install_packages.everywhere | first }}
    rpm --query --whatprovides --queryformat 'Version: %{VERSION}\n' "$package" && exit
    {{ cluster_plan_platform.root_query }}
  register: cluster_plan_offered
  check_mode: false
  changed_when: false
  failed_when: false
  when: cluster_plan_platform.root_query is defined

- name: Measure the machine
  slurm_survey:
    name: "{{ inventory_hostname }}"
    target: >-
      {{ '' if ansible_connection | default('ssh') == 'local' else ansible_host | default(inventory_hostname) }}
    index_query: "{{ cluster_plan_platform.index_query }}"
    assumed_version: "{{ slurm_install_assumed_version }}"
    memory_arguments: "{{ cluster_plan_platform.memory_arguments }}"
    slurm_memory_percent: "{{ slurm_memory_percent }}"
    slurm_confinement: "{{ slurm_confinement }}"
    worker: "{{ cluster_is_worker }}"
    slurm_gres: "{{ slurm_gres if cluster_is_worker else [] }}"
    slurm_features: "{{ slurm_features if cluster_is_worker else omit }}"
    slurm_gpu_type: "{{ slurm_gpu_type | lower if cluster_is_worker else omit }}"
    slurm_gpu_wait_seconds: "{{ slurm_gpu_wait_seconds if cluster_is_worker else omit }}"
    nvidia_driver: "{{ nvidia_driver }}"
  vars:
    # sudo would hide the address that the connection came in by.
    ansible_become: false

- import_role: {name: cluster, tasks_from: require_head}

- name: Plan the cluster
  slurm_plan:
    groups: "{{ groups }}"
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
    slurm_conf: "{{ slurm_conf }}"
    slurm_confinement: "{{ slurm_confinement }}"
    slurm_head_reserved_cores: "{{ slurm_head_reserved_cores }}"
    slurm_head_reserved_memory_mb: "{{ slurm_head_reserved_memory_mb }}"
  delegate_to: "{{ cluster_head }}"
  run_once: true
  any_errors_fatal: true

- import_role: {name: slurm_config, tasks_from: check_limit}
