# Included together, because the first notifies the handlers of the second.
- import_role: {name: slurm_config}
- import_tasks: require_head.yml
- import_role: {name: slurm_services}
