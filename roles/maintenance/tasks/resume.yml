# Ends what drain.yml began. A node that somebody else had drained stays so.

- name: Return {{ maintenance_drained.held | nodeset or 'no node' }} to service
  slurm_maintenance:
    nodes: "{{ maintenance_drained.held }}"
    purpose: "{{ maintenance_purpose }}"
    state: resumed
  register: maintenance_resumed
  until: maintenance_resumed.held | default(['unknown']) == [] or maintenance_resumed.attempts | default(1) > maintenance_patience
  retries: "{{ maintenance_patience + 1 }}"
  delay: 1
  delegate_to: "{{ cluster_head }}"
  run_once: true
  any_errors_fatal: true
  when: not ansible_check_mode

- import_tasks: hear.yml
  vars:
    maintenance_nodes: "{{ maintenance_drained.held }}"
