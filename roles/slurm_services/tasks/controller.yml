- vars:
    daemon_unit: slurmctld
    # Its exit status tells only that one of the controllers is up.
    daemon_probe: scontrol ping | grep -q '({{ 'primary' if cluster_is_head else 'backup' }}) at .* is UP'
    daemon_log: "{{ cluster_plan.controller_log }}"
  block:
    - import_role: {name: daemon, tasks_from: fail}
      vars:
        daemon_problem: refuses the new slurm.conf ({{ slurm_services_reconfigured.stderr }})
      when: not ansible_check_mode and slurm_services_reconfigured.rc | default(0) != 0

    - import_role: {name: daemon}
