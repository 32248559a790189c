# Drains workers, waits for their jobs and returns them to service, for reboots and upgrades.
# hpcplay reboot.yml -i hosts
maintenance_batch: 4
maintenance_wait_hours: 48
