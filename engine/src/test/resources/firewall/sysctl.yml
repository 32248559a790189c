- hosts: all
  gather_facts: false
  become: true
  tasks:
    - ansible.posix.sysctl: {name: net.core.somaxconn, value: 8192, sysctl_file: /etc/sysctl.d/90-site.conf}
    - sysctl: {name: net.core.left_behind, state: absent, sysctl_file: /etc/sysctl.d/80-old.conf, reload: false}
