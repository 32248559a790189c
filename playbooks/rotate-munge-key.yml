# Gives all nodes a new munge key, while jobs run:
#   hpcplay rotate-munge-key.yml -i hosts
- name: Replace the munge key
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  tasks:
    - import_role: {name: munge, tasks_from: rotate}
