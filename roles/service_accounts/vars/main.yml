service_accounts:
  - name: slurm
    uid: "{{ slurm_uid }}"
    gid: "{{ slurm_gid }}"
    units: [slurmctld]
    paths: [/etc/slurm, /var/lib/slurm, "{{ slurm_state_dir }}", "{{ slurm_spool_dir }}", "{{ slurm_log_dir }}"]
  - name: munge
    uid: "{{ munge_uid }}"
    gid: "{{ munge_gid }}"
    units: [munge]
    paths: [/etc/munge, /var/lib/munge, /var/log/munge]
