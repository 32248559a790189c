# Where the machine that runs hpcplay keeps the backups, each in a folder that is named after its time.
backup_dir: "{{ lookup('env', 'HOME') }}/hpcplay-backups/{{ cluster_name }}"
