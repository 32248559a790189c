# Installs slurm_install_wanted. In a cluster that exists, the package manager must not choose the version: it would give
# a new node another than the cluster's, and upgrade a node's other packages along with one that is added.

- vars:
    packages_wanted: "{{ slurm_install_wanted }}"
  block:
    - import_role: {name: packages, tasks_from: look}

    - import_role: {name: packages, tasks_from: install}
      when: packages_missing and not slurm_install_version

    - include_tasks: matching.yml
      when: packages_missing and slurm_install_version != ''
