- name: Resolve every node to its cluster address
  hosts_entries:
    entries: "{{ cluster_plan.names_by_address }}"
