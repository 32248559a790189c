- name: See that the node can be logged in to, and runs commands
  ping:
