# Writes the program that Slurm runs around each job, as Prolog, Epilog and TaskProlog.
# hpcplay site.yml -i hosts
# The site's epilog runs /etc/slurm/job-hooks itself.
slurm_conf: {Epilog: /usr/local/sbin/site-epilog}
job_hooks_called_by_site: true
