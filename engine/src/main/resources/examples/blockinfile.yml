- name: Name the file servers
  blockinfile:
    path: /etc/hosts
    marker: "# {mark} file servers"
    block: |
      10.1.0.1 store1
      10.1.0.2 store2
