# The steps of site.yml and upgrade.yml that choose and install packages, which work on empty ones.
- hosts: all
  gather_facts: false
  become: true
  tasks:
    - import_role: {name: cluster, tasks_from: check}
    - import_role: {name: service_accounts}
    - import_role: {name: slurm_install}
    - when: upgrading is defined
      block:
        - import_role: {name: cluster_upgrade, tasks_from: survey}
        - import_role: {name: slurm_install, tasks_from: exact}
          vars:
            packages_subject: Slurm
            slurm_install_exact: "{{ cluster_upgrade_target }}"
            slurm_install_wanted: "{{ slurm_install_own_packages }}"
          when: cluster_upgrade_target != ''
        - import_role: {name: cluster_upgrade, tasks_from: packages}
    - meta: end_play
    # For the defaults of all roles.
    - import_role: {name: cluster}
