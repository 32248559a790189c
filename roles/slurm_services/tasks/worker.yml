- when: slurm_services_worker.need == 'reconfigure' and slurm_services_restarted is skipped
  block:
    - name: Reload slurmd, if the controller has not asked it to
      service:
        name: slurmd
        state: reloaded
      when: slurm_services_controller_need != 'reconfigure'

    - name: Note the configuration that slurmd now runs on
      command: "{{ slurm_services_note_loaded }} /run/slurmd/loaded"

- import_role: {name: daemon}
  vars:
    daemon_unit: slurmd
    daemon_probe: scontrol show slurmd
    daemon_log: "{{ cluster_plan.worker_log }}"
