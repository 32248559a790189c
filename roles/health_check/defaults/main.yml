# Whether each worker drains itself while a share is missing or hung, or a local disk is full.
health_check_enabled: true

# The rest may differ between nodes.

# Mount points to watch, besides cluster_shares.
health_check_mounts: []

# Folders whose disks to watch, besides those of /, /tmp, Slurm's spool and logs, and the jobs' temporary directories.
health_check_disks: []

# A disk is full when it is used to this percentage and also has less than this many MiB free.
health_check_full_percent: 95
health_check_free_mb: 1024

# A file system is hung when it takes this many seconds to answer. At most 20: Slurm gives the whole check a minute.
health_check_timeout: 15
