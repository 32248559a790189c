- import_tasks: units.yml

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
    read_at_start: "{{ ['cgroup.conf'] + (['gres.conf'] if slurm_gres_lines else []) }}"
  register: slurm_services_worker
  changed_when: slurm_services_worker_need != 'none' and slurm_config_written is not changed
  notify: Slurm configuration changed
  when: slurm_services_runs_jobs

- name: Tell all nodes what the controller needs
  set_fact:
    slurm_services_controller_need: "{{ hostvars[cluster_head].slurm_services_controller.need | default('none') }}"
  run_once: true

- meta: flush_handlers

- import_tasks: controller.yml
  when: cluster_is_controller

- import_role: {name: cluster, tasks_from: require_head}

- import_role: {name: daemon}
  vars:
    daemon_unit: slurmd
    daemon_probe: scontrol show slurmd
    daemon_log: "{{ cluster_plan.worker_log }}"
  when: slurm_services_runs_jobs

- import_role: {name: cluster, tasks_from: require_head}

- import_tasks: keep_out.yml
