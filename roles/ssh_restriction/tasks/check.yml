- include_tasks: requirements.yml
  when: slurm_restrict_ssh | bool
