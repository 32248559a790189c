- name: Drain the workers that cannot confine jobs, and resume those that hpcplay drained
  slurm_drain:
    drained: "{{ cluster_plan.kept_out }}"
    resumed: "{{ cluster_active_workers }}"
  delegate_to: "{{ cluster_head }}"
  run_once: true
  # A dry run has no controller to ask if it would have started one.
  when: not ansible_check_mode or slurm_services_controller_need != 'restart'

- when: cluster_is_worker and not slurm_services_runs_jobs
  block:
    - name: Look for jobs on a worker that is kept out
      slurm_jobs:
      register: slurm_services_jobs

    - name: Stop its slurmd, unless jobs still need it
      service:
        name: slurmd
        state: stopped
      when: not slurm_services_jobs.running
