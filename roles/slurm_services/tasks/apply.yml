# Has the daemons follow their files, and sets slurm_services_controller_works and slurm_services_worker_works.

# These two notify for what an earlier run, or an administrator, left undone.
- name: See what the controller needs
  slurm_daemon_need:
    loaded: /run/slurmctld/loaded
    version: "{{ cluster_node.slurm_version }}"
    rewritten: "{{ slurm_config_written is changed }}"
  register: slurm_services_controller
  changed_when: slurm_services_controller.need != 'none' and slurm_config_written is not changed
  notify: Slurm configuration changed
  when: cluster_is_controller

- name: See what the worker needs
  slurm_daemon_need:
    loaded: /run/slurmd/loaded
    version: "{{ cluster_node.slurm_version }}"
    rewritten: "{{ slurm_config_written is changed }}"
    started_after: [/etc/munge/munge.key]
    proves_plugins: true
    read_at_start: "{{ ['cgroup.conf'] + (['gres.conf'] if slurm_gres_lines else []) }}"
  register: slurm_services_worker
  changed_when: slurm_services_worker_need != 'none' and slurm_config_written is not changed
  notify: Slurm configuration changed
  when: cluster_runs_jobs

- name: Tell all nodes what the controller needs
  set_fact:
    slurm_services_controller_need: "{{ hostvars[cluster_head].slurm_services_controller.need | default('none') }}"
  run_once: true

- meta: flush_handlers

- when: cluster_is_controller
  block:
    - import_role: {name: daemon, tasks_from: wait}
      vars:
        daemon_unit: slurmctld
        daemon_probe: "{{ cluster_controller_probe }}"

    - name: Note whether the controller works
      set_fact:
        slurm_services_controller_works: >-
          {{ ansible_check_mode or (daemon_answer.rc == 0 and slurm_services_reconfigured.rc | default(0) == 0) }}

- when: cluster_runs_jobs
  block:
    - import_role: {name: daemon, tasks_from: wait}
      vars:
        daemon_unit: slurmd
        daemon_probe: scontrol show slurmd

    - name: Note whether slurmd works
      set_fact:
        slurm_services_worker_works: "{{ ansible_check_mode or daemon_answer.rc == 0 }}"
