# Has logrotate look after Slurm's logs.
# hpcplay site.yml -i hosts
# For a site that has rules of its own.
log_rotation_enabled: false
