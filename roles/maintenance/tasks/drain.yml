# Drains maintenance_nodes for maintenance_purpose. Sets maintenance_drained.
- name: Drain {{ maintenance_nodes | nodeset }}
  slurm_maintenance:
    nodes: "{{ maintenance_nodes }}"
    purpose: "{{ maintenance_purpose }}"
    state: drained
  register: maintenance_drained
  delegate_to: "{{ cluster_head }}"
  run_once: true
  any_errors_fatal: true
