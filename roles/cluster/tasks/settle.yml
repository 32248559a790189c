# Writes slurm.conf anew: for the versions that are now installed, and without the keys of cluster_plan_meanwhile.

- name: Go back to the site's own settings
  set_fact:
    cluster_plan_meanwhile: {}
  run_once: true

- import_role: {name: cluster_plan, tasks_from: survey}

- include_tasks: slurm.yml
  when: cluster_uses_slurm and not ansible_check_mode
