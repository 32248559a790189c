- name: Name the nodes that have no InfiniBand
  warn:
    msg: "{{ inventory_hostname }} has no ib0, so MPI will be slow there."
  when: "'ib0' not in ansible_facts.interfaces"
