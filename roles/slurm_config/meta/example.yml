# Writes slurm.conf and cgroup.conf, and refuses a change that would kill jobs.
# hpcplay site.yml -i hosts
slurm_cgroup_allowed_ram_percent: 105
slurm_cgroup_allowed_swap_percent: 10
