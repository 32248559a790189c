# Reboots the workers that need it, a batch at a time. node_reboot_also has further causes.

- import_tasks: look.yml

- name: Find the nodes that an earlier run left drained
  slurm_maintenance:
    nodes: "{{ maintenance_nodes }}"
    purpose: "{{ node_reboot_purpose }}"
    state: unchanged
  vars:
    maintenance_hosts: "{{ ansible_play_hosts }}"
  register: node_reboot_unfinished
  delegate_to: "{{ cluster_head }}"
  run_once: true

- name: Say that hpcplay cannot reboot its own machine
  warn:
    msg: "{{ inventory_hostname }} is left out, since hpcplay runs there, although {{ node_reboot_causes | join(' and ') }}."
  when: node_reboot_causes | length > 0 and node_reboot_is_here

- name: Choose the nodes
  set_fact:
    node_reboot_due: >-
      {{ not node_reboot_is_here and (node_reboot_causes | length > 0 or ansible_facts.hostname in node_reboot_unfinished.held) }}

# A worker that is also a server goes last, and alone.
- name: Form the batches
  set_fact:
    node_reboot_batches: >-
      {{ due | reject('in', servers) | batch(maintenance_batch_size) | list + due | select('in', servers) | batch(1) | list }}
  vars:
    due: >-
      {{ ansible_play_hosts | map('extract', hostvars) | selectattr('node_reboot_due', 'defined')
         | selectattr('node_reboot_due') | map(attribute='inventory_hostname') | list }}
    servers: "{{ cluster_groups_used | reject('eq', 'workers') | select('in', groups) | map('extract', groups) | flatten }}"
  run_once: true

- include_tasks: turn.yml
  loop: "{{ node_reboot_batches }}"
  loop_control: {loop_var: maintenance_hosts, label: "{{ maintenance_hosts | nodeset }}"}
