# Copies the controller's state, the configuration and the databases to this machine, while jobs run:
#   hpcplay backup.yml -i hosts                         into ~/hpcplay-backups
#   hpcplay backup.yml -i hosts -e backup_dir=FOLDER
- name: Back the cluster up
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  roles:
    - cluster_backup
