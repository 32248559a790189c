# Whether the site's own Prolog, Epilog and TaskProlog, those that slurm_conf names, run /etc/slurm/job-hooks.
job_hooks_called_by_site: false
