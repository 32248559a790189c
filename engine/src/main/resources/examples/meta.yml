- name: Run the handlers that are due, before the next task needs them
  meta: flush_handlers

- name: End the play for the hosts that are no GPU nodes
  meta: end_host
  when: "'gpu' not in group_names"
