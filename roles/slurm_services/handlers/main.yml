# Each daemon gets what tasks/main.yml found that it needs. No handler may fail a host: a head that is also a worker
# would leave the controller stopped. The tasks that follow report what does not work.

- name: Stop the backup controller, so that it does not take over
  listen: Slurm configuration changed
  systemd:
    name: slurmctld
    state: stopped
    daemon_reload: true
  when: slurm_services_backup_restarts

- name: Stop the controller while the workers restart
  listen: Slurm configuration changed
  systemd:
    name: slurmctld
    state: stopped
    daemon_reload: true
  when: cluster_is_head and slurm_services_controller_need == 'restart'

- name: Restart slurmd
  listen: Slurm configuration changed
  systemd:
    name: slurmd
    state: restarted
    daemon_reload: true
  failed_when: false
  when: slurm_services_worker_need == 'restart'

- name: Start the controller
  listen: Slurm configuration changed
  service:
    name: slurmctld
    state: started
  failed_when: false
  when: cluster_is_head and slurm_services_controller_need == 'restart'

- name: Reconfigure the controller, and through it the workers
  listen: Slurm configuration changed
  shell: scontrol reconfigure && {{ slurm_services_note_loaded }} /run/slurmctld/loaded
  register: slurm_services_reconfigured
  failed_when: false
  when: cluster_is_head and slurm_services_controller_need == 'reconfigure'

- name: Start the backup controller
  listen: Slurm configuration changed
  service:
    name: slurmctld
    state: started
  failed_when: false
  when: slurm_services_backup_restarts

- name: Note the configuration that slurmd now runs on
  listen: Slurm configuration changed
  command: "{{ slurm_services_note_loaded }} /run/slurmd/loaded"
  when:
    - slurm_services_worker_need == 'reconfigure' and slurm_services_controller_need == 'reconfigure'
    - ansible_check_mode or hostvars[cluster_head].slurm_services_reconfigured.rc | default(1) == 0

- name: Reload slurmd
  listen: Slurm configuration changed
  shell: systemctl reload slurmd && {{ slurm_services_note_loaded }} /run/slurmd/loaded
  when: slurm_services_worker_need == 'reconfigure' and slurm_services_controller_need != 'reconfigure'
