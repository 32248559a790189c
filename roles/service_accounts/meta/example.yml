# Gives the accounts "slurm" and "munge" the same ids on every node.
# hpcplay site.yml -i hosts
slurm_uid: 450
slurm_gid: 450
munge_uid: 451
munge_gid: 451
