# Whether logrotate looks after Slurm's logs. It may differ between nodes.
log_rotation_enabled: true
