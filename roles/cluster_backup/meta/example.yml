# Copies the controller's state, the configuration and the databases to the machine that runs hpcplay.
# hpcplay backup.yml -i hosts
backup_dir: "{{ inventory_dir }}/backups"
