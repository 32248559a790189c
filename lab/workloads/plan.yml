# For a dry run. The hosts are only names: each has its survey made up, and plans its files in a folder of this machine.
- name: Plan slurm.conf and /etc/hosts
  hosts: all
  gather_facts: false
  vars_files:
    - ../../roles/cluster/defaults/main.yml
    - ../../roles/cluster/vars/main.yml
    - ../../roles/cluster_plan/defaults/main.yml
    - ../../roles/cluster_plan/vars/main.yml
    - ../../roles/slurm_install/defaults/main.yml
  tasks:
    - name: Make up a survey
      set_fact:
        cluster_node:
          name: "{{ inventory_hostname }}"
          hostname: "{{ inventory_hostname }}"
          fqdn: ""
          addresses: {all: ["{{ address }}/8"], reached: "{{ address }}", routed: "{{ address }}"}
          hardware: {sockets: 2, cores_per_socket: "{{ cores }}", threads_per_core: 1, memory_mb: 512000}
          slurm_version: 24.11.5
          slurm_source: installed
          confinement: {cgroup_version: 2, obstacle: "", kernel_arguments: []}

    - name: Plan the cluster
      slurm_plan:
        groups: "{{ groups }}"
        members: "{{ cluster_members }}"
        surveys: "{{ cluster_active | map('extract', hostvars, 'cluster_node') | list }}"
        roster_file: "{{ folder }}/nodes.json"
        base_settings: "{{ cluster_plan_base_settings | combine({'StateSaveLocation': folder}) }}"
        cluster_name: "{{ cluster_name }}"
        cluster_network: "{{ cluster_network }}"
        storage_network: "{{ storage_network }}"
        slurm_partitions: "{{ slurm_partitions }}"
        slurm_head_reserved_cores: "{{ slurm_head_reserved_cores }}"
        slurm_head_reserved_memory_mb: "{{ slurm_head_reserved_memory_mb }}"
      delegate_to: localhost
      run_once: true

    - delegate_to: localhost
      block:
        - name: slurm.conf, as site.yml writes it
          template: {src: ../../roles/slurm_config/templates/slurm.conf.j2, dest: "{{ folder }}/slurm.conf"}

        - name: /etc/hosts, as site.yml writes it
          hosts_entries: {entries: "{{ cluster_plan.names_by_address }}", path: "{{ folder }}/hosts"}

        - name: A template that loops over hostvars
          template: {src: nodes.j2, dest: "{{ folder }}/nodes"}
