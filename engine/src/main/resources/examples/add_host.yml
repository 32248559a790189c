- name: Add a rented node to this run, for the plays that follow
  add_host:
    name: burst01
    groups: [workers, burst]
    ansible_host: 10.0.8.1
