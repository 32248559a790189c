# How many workers reboot.yml and upgrade.yml take out of service at once: a number, or a share that is rounded up.
maintenance_batch: 10%

# How long a drained worker's jobs are waited for.
maintenance_wait_hours: 336

# How long a worker may take to boot.
maintenance_boot_seconds: 1800
