# The folder of the backup to restore. If empty, the latest in backup_dir.
restore_from: ""

# The parts to restore even over data that is there, which is set aside: controller, accounting, determined.
restore_overwrite: []

# How many job ids a restored controller passes over. It should exceed the number of jobs since the backup.
restore_skipped_job_ids: 100000
