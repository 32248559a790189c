- name: Give the project one gid on all nodes
  group:
    name: climate
    gid: 3001
