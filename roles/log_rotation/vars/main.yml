log_rotation_platforms:
  Debian:
    packages: [logrotate]
    # Each daemon's package has a rule for its log.
    packaged_logs: "{{ log_rotation_usual_logs }}"
    rules_reconfigure: true
    unit: logrotate.timer
    reopen: systemctl kill --kill-who=main --signal=USR2 DAEMON.service
  RedHat:
    # Release 8 runs logrotate from cron.daily.
    packages: >-
      {{ ['logrotate', 'procps-ng'] + (['cronie', 'cronie-anacron'] if ansible_facts.distribution_major_version == '8' else []) }}
    # EPEL has one rule for the folder, and OpenHPC none.
    packaged_logs: "{{ log_rotation_usual_logs if slurm_source == 'distribution' else [] }}"
    rules_reconfigure: false
    unit: "{{ 'crond' if ansible_facts.distribution_major_version == '8' else 'logrotate.timer' }}"
    # SELinux lets logrotate signal a process, but not through systemd.
    reopen: pkill -USR2 -x DAEMON
  Suse:
    packages: [logrotate, procps]
    # Its rules name files in /var/log itself.
    packaged_logs: []
    rules_reconfigure: false
    unit: logrotate.timer
    reopen: pkill -USR2 -x DAEMON
log_rotation_platform: "{{ log_rotation_platforms[ansible_facts.os_family] }}"

log_rotation_usual_logs: [/var/log/slurm/slurmctld.log, /var/log/slurm/slurmd.log, /var/log/slurm/slurmdbd.log]
log_rotation_file: /etc/logrotate.d/hpcplay-slurm

# The log of each daemon on this node. One that logs to syslog has none.
log_rotation_logs: >-
  {{ dict(([['slurmctld', cluster_plan.controller_log]] if cluster_is_controller else [])
          + ([['slurmd', log_rotation_worker_log]] if cluster_is_worker else [])
          + ([['slurmdbd', slurm_log_dir ~ '/slurmdbd.log']] if cluster_is_accounting else [])) }}
log_rotation_worker_log: "{{ cluster_plan.worker_log | regex_replace('%[hn]', cluster_node.hostname) }}"

# The daemons whose log is not where their package's rule looks.
log_rotation_moved: >-
  {{ log_rotation_logs | dict2items | selectattr('value') | rejectattr('value', 'in', log_rotation_platform.packaged_logs)
     | map(attribute='key') | list }}
log_rotation_uncovered: "{{ log_rotation_moved | intersect(log_rotation_found.stdout_lines) }}"

# SIGUSR2 only reopens the log. It must reach the daemon alone: job steps live in slurmd's unit too.
log_rotation_reopen: "{{ log_rotation_platform.reopen }} 2>/dev/null || true"
