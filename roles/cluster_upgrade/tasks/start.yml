- when: cluster_is_accounting
  block:
    - name: Start slurmdbd, which converts its database
      systemd: {name: slurmdbd, state: started, daemon_reload: true}
      failed_when: false

    - import_role: {name: daemon}
      vars:
        daemon_unit: slurmdbd
        daemon_probe: env SLURM_CONF={{ slurm_accounting_client_conf }} sacctmgr show cluster
        daemon_log: "{{ slurmdbd_settings.LogFile }}"
        # A large database takes hours. The wait ends at once if the daemon does.
        daemon_attempts: 100000

- import_role: {name: maintenance, tasks_from: start_controllers}

- when: cluster_runs_jobs
  block:
    - name: Start slurmd
      systemd: {name: slurmd, state: started, daemon_reload: true}
      failed_when: false

    - import_role: {name: daemon}
      vars:
        daemon_unit: slurmd
        daemon_probe: scontrol show slurmd
        daemon_log: "{{ cluster_plan.worker_log }}"
