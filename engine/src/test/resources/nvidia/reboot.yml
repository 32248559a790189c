- hosts: node02
  become: true
  gather_facts: false
  tasks:
    - reboot:
