slurm_services_units: "{{ (['slurmctld'] if cluster_is_controller else []) + (['slurmd'] if cluster_is_worker else []) }}"

# A backup controller hears of no reconfigure, so any change restarts it.
slurm_services_backup_restarts: >-
  {{ cluster_is_controller and not cluster_is_head and slurm_services_controller.need != 'none' }}

# A worker that munge had cut off would otherwise wait minutes for the controller to try it again.
slurm_services_worker_need: >-
  {{ 'none' if not cluster_runs_jobs
     else 'restart' if slurm_services_worker.need == 'restart' or munge_service is changed
     else slurm_services_worker.need }}

# Each daemon keeps a copy of the configuration that it runs on in /run/UNIT/loaded. Comparing the two tells what it
# needs, however the last run ended and whoever restarted it since.
slurm_services_note_loaded: /usr/bin/install -D -m 644 /etc/slurm/slurm.conf /etc/slurm/cgroup.conf -t
