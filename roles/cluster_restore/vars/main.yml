cluster_restore_overwritten: "{{ [restore_overwrite] | flatten | join(',') | split(',') | map('trim') | select | list }}"
cluster_restore_stage: /var/lib/hpcplay/restore

# While this file exists, the accounting database is only a part of a backup.
cluster_restore_mark: /var/lib/hpcplay/accounting-unfinished
