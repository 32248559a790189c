# Runs site.yml's steps, and fills an empty controller and empty databases from a backup:
#   hpcplay restore.yml -i hosts                           the latest
#   hpcplay restore.yml -i hosts -e restore_from=FOLDER
- name: Restore the cluster
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  roles:
    - cluster_restore
