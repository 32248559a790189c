- name: Start the controller
  systemd: {name: slurmctld, state: started, daemon_reload: true}
  failed_when: false
  when: cluster_is_head

- name: Start the backup controller
  systemd: {name: slurmctld, state: started, daemon_reload: true}
  failed_when: false
  when: cluster_is_controller and not cluster_is_head

- import_role: {name: daemon}
  vars:
    daemon_unit: slurmctld
    daemon_probe: "{{ cluster_controller_probe }}"
    daemon_log: "{{ slurm_log_dir | default('/var/log/slurm') }}/slurmctld.log"
    # A long queue takes time to read.
    daemon_attempts: 240
  when: cluster_is_controller
  any_errors_fatal: true
