# Installs slurm_install_wanted in the version slurm_install_exact.

- block:
    - import_tasks: pin.yml

    - import_role: {name: packages, tasks_from: install}
      vars:
        packages_wanted: >-
          {{ slurm_install_wanted | select('search', 'slurm') | product([slurm_install_exact])
             | map('join', slurm_install_tool.joint) | list + slurm_install_wanted | reject('search', 'slurm') | list }}
  always:
    - import_tasks: unpin.yml
