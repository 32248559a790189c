- name: Label /users as /home is, also while SELinux is still off
  sefcontext:
    target: /users
    substitute: /home
    ignore_selinux_state: true
