health_check_program: /etc/slurm/health-check

# A site that names a program of its own keeps it, and its own schedule.
health_check_active: "{{ health_check_enabled | bool and 'healthcheckprogram' not in job_hooks_site_keys }}"

health_check_slurm_conf: >-
  {{ {'HealthCheckProgram': health_check_program, 'HealthCheckInterval': 60} if health_check_active else {} }}

health_check_all_mounts: "{{ [shared_storage_paths, health_check_mounts] | flatten | unique }}"
health_check_all_disks: >-
  {{ ['/', '/tmp', slurm_spool_dir, slurm_log_dir, job_tmp_base if job_tmp_enabled | bool else [], health_check_disks]
     | flatten | unique }}

# After refresh.yml.
health_check_refreshed: "{{ health_check_active and health_check_file.stat.exists }}"
