# Installs Slurm's packages at the cluster's version, and creates its folders.
# hpcplay site.yml -i hosts
slurm_state_dir: /var/spool/slurmctld
slurm_spool_dir: /var/spool/slurmd
slurm_log_dir: /var/log/slurm-daemons
