- import_role: {name: cluster_backup, tasks_from: find}

- run_once: true
  any_errors_fatal: true
  block:
    - name: Check that the backup fits
      assert:
        that: item.fits
        fail_msg: "{{ item.otherwise }}"
        quiet: true
      loop:
        - fits: "{{ cluster_restore_overwritten is subset(['controller', 'accounting', 'determined']) }}"
          otherwise: restore_overwrite may list controller, accounting and determined.
        - fits: "{{ restore_skipped_job_ids | string is match('[0-9]{1,7}$') }}"
          otherwise: restore_skipped_job_ids must be a whole number below ten million.
        - fits: "{{ cluster_members is subset(ansible_play_hosts_all) }}"
          otherwise: A restore needs the whole cluster. Run without --limit.
        - fits: "{{ cluster_backup_chosen.format == 1 }}"
          otherwise: "{{ cluster_backup_chosen.folder }} was made by a later hpcplay. Restore it with that one."
        - fits: "{{ cluster_backup_chosen.cluster_name == cluster_name | string }}"
          otherwise: >-
            {{ cluster_backup_chosen.folder }} is of the cluster '{{ cluster_backup_chosen.cluster_name }}', and
            cluster_name is '{{ cluster_name }}'. Name another with restore_from, or set cluster_name.
      loop_control: {label: "{{ cluster_backup_chosen.folder | basename }}"}

    - name: Check that this Slurm can read it
      slurm_upgrade_path:
        present: {the backup: "{{ cluster_backup_chosen.slurm_version }}"}
        coming: {the backup: "{{ hostvars[cluster_head].cluster_node.slurm_version }}"}
        controllers: [the backup]

    - name: Check that it knows the jobs that run
      assert:
        that: cluster_restore_unknown == []
        fail_msg: >-
          The jobs {{ cluster_restore_unknown | join(', ') }} started after the backup {{ cluster_backup_chosen.folder }},
          and a controller that is restored from it would kill them. They go on without one, so wait for their programs
          to end; then, or to give them up now, pass -e slurm_allow_job_loss=true.
        quiet: true
      vars:
        cluster_restore_unknown: >-
          {{ cluster_active | intersect(groups.workers) | map('extract', hostvars, ['existing_cluster_here', 'jobs'])
             | flatten | unique | difference(cluster_backup_chosen.running_jobs) }}
      when:
        - not controller_state_old_dir or 'controller' in cluster_restore_overwritten
        - not slurm_allow_job_loss | bool
