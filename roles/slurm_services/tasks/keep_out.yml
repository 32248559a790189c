- name: Drain the workers that must take no jobs, and resume those that hpcplay drained
  slurm_drain:
    drained: "{{ cluster_plan.kept_out }}"
    resumed: "{{ cluster_active_workers }}"
  register: slurm_services_drain
  until: >-
    slurm_services_drain.waiting | default([]) | length == 0
    or slurm_services_drain.attempts | default(1) > slurm_wait_seconds | int
  retries: "{{ slurm_wait_seconds | int + 1 }}"
  delay: 1
  delegate_to: "{{ cluster_head }}"
  run_once: true
  # A dry run has no controller to ask if it would have started one.
  when: not ansible_check_mode or slurm_services_controller_need != 'restart'

- name: See whether a node that takes no jobs was set up for them
  stat:
    path: /etc/systemd/system/slurmd.service.d/hpcplay.conf
  register: slurm_services_former
  when: not cluster_runs_jobs

- when: slurm_services_former.stat.exists | default(false)
  block:
    - name: Look for jobs there
      slurm_jobs:
      register: slurm_services_jobs

    - name: Turn its slurmd off, once no job needs it
      service:
        name: slurmd
        enabled: false
        state: "{{ omit if slurm_services_jobs.running else 'stopped' }}"
