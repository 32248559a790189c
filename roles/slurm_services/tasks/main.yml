- import_tasks: units.yml

- name: See what the controller needs
  slurm_daemon_need:
    loaded: /run/slurmctld/loaded
    version: "{{ cluster_node.slurm_version }}"
    rewritten: "{{ slurm_config_written is changed }}"
  register: slurm_services_controller
  when: cluster_is_head

- name: See what the worker needs
  slurm_daemon_need:
    loaded: /run/slurmd/loaded
    version: "{{ cluster_node.slurm_version }}"
    rewritten: "{{ slurm_config_written is changed }}"
    read_at_start: [cgroup.conf]
  register: slurm_services_worker
  when: slurm_services_runs_jobs

- name: Tell all nodes what the controller needs
  set_fact:
    slurm_services_controller_need: "{{ hostvars[cluster_head].slurm_services_controller.need | default('none') }}"
  run_once: true

# From here to the controller's start no task may fail, or a head that is also a worker would leave it stopped.
- name: Stop the controller while the workers restart
  systemd:
    name: slurmctld
    state: stopped
    daemon_reload: true
  when: cluster_is_head and slurm_services_controller_need == 'restart'

# A worker that munge had cut off would otherwise wait minutes for the controller to try it again.
- name: Restart slurmd
  systemd:
    name: slurmd
    state: restarted
    daemon_reload: true
  register: slurm_services_restarted
  failed_when: false
  when: slurm_services_runs_jobs and (slurm_services_worker.need == 'restart' or munge_service is changed)

- name: Run the controller
  service:
    name: slurmctld
    state: started
  failed_when: false
  when: cluster_is_head

- import_tasks: controller.yml
  when: cluster_is_head

- import_role: {name: cluster, tasks_from: require_head}

- import_tasks: worker.yml
  when: slurm_services_runs_jobs

- import_role: {name: cluster, tasks_from: require_head}

- import_tasks: keep_out.yml
