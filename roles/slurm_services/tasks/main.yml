- import_tasks: units.yml
- import_tasks: apply.yml

# If only some workers fail, the fault is theirs.
- name: Tell all nodes whether Slurm rejects its configuration
  set_fact:
    slurm_services_rejecter: >-
      {{ {'unit': 'slurmctld', 'host': cluster_head, 'log': cluster_plan.controller_log}
         if not hostvars[cluster_head].slurm_services_controller_works | default(true)
         else {'unit': 'slurmd', 'host': slurm_services_tried[0].inventory_hostname, 'log': cluster_plan.worker_log}
         if cluster_head in ansible_play_hosts and slurm_services_tried | length > 0
            and slurm_services_tried | selectattr('slurm_services_worker_works') | list | length == 0
         else {} }}
  vars:
    slurm_services_tried: >-
      {{ cluster_active | map('extract', hostvars) | selectattr('slurm_services_worker_works', 'defined') | list }}
  run_once: true

- include_tasks: fall_back.yml
  when: slurm_services_rejecter | length > 0

- include_role: {name: daemon, tasks_from: fail}
  vars:
    daemon_unit: slurmctld
    daemon_log: "{{ cluster_plan.controller_log }}"
    daemon_problem: >-
      {{ 'does not start' if slurm_services_reconfigured.rc | default(0) == 0
         else 'refuses the new slurm.conf (' ~ slurm_services_reconfigured.stderr ~ ')' }}
  when: cluster_is_controller and not slurm_services_controller_works

- include_role: {name: daemon, tasks_from: fail}
  vars:
    daemon_unit: slurmd
    daemon_log: "{{ cluster_plan.worker_log }}"
    daemon_problem: does not start
  when: cluster_runs_jobs and not slurm_services_worker_works

- import_role: {name: cluster, tasks_from: require_head}

- import_role: {name: slurm_config, tasks_from: keep_good}

- import_tasks: keep_out.yml
