# Sets the cluster up, and fills an empty controller and empty databases from a backup.
# hpcplay restore.yml -i hosts
backup_dir: "{{ inventory_dir }}/backups"
restore_skipped_job_ids: 500000
