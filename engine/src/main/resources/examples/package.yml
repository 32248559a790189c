- name: Install tools that have the same name on every system
  package:
    name: [rsync, tcsh]
    state: present
