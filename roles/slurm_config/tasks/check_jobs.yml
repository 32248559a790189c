- name: Check that the new slurm.conf kills no job
  slurm_job_guard:
    wanted: "{{ lookup('template', 'slurm.conf.j2') }}"
    version: "{{ cluster_plan.slurm_release }}.0"
    awaited: "{{ [] if slurm_config_drains is defined and not ansible_check_mode else node_removal_nodes | default([]) }}"
    drain: "{{ slurm_config_drains | default(false) }}"
  delegate_to: "{{ cluster_head }}"
  run_once: true
  any_errors_fatal: true
  when: not slurm_allow_job_loss | bool
