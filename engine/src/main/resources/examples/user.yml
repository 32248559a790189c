- name: Give bob one uid on all nodes
  user:
    name: bob
    uid: 2002
    groups: [users]
    append: true
    shell: /bin/bash

- name: Remove a guest, and the guest's home
  user:
    name: guest
    state: absent
    remove: true
