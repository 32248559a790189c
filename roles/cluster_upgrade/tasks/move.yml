# Moves maintenance_hosts to their new Slurm. Their jobs run on; the drain only keeps new ones from a slurmd that is away.

- any_errors_fatal: true
  vars:
    maintenance_purpose: upgrading
  block:
    - import_role: {name: maintenance, tasks_from: drain}

    - block:
        - import_role: {name: maintenance, tasks_from: stop_controllers}

        - name: Stop slurmdbd
          service: {name: slurmdbd, state: stopped}
          when: cluster_is_accounting

        # An old slurmd cannot start jobs with the new programs.
        - name: Stop slurmd
          service: {name: slurmd, state: stopped}
          when: cluster_runs_jobs

        - import_role: {name: slurm_install, tasks_from: exact}
          vars:
            packages_subject: Slurm {{ cluster_upgrade_target }}
            slurm_install_exact: "{{ cluster_upgrade_target }}"
            slurm_install_wanted: >-
              {{ slurm_install_own_packages + (slurmdbd_platform.packages[slurm_source] if cluster_is_accounting else []) }}

        - import_role: {name: existing_cluster, tasks_from: look}
        - import_role: {name: cluster_plan, tasks_from: measure}
        - import_role: {name: slurm_config, tasks_from: cgroups}
      always:
        - import_tasks: start.yml

    - import_role: {name: maintenance, tasks_from: resume}
