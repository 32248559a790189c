# The ids of the accounts "slurm" and "munge" on every node. An account that has other ids is given these.
slurm_uid: 64030
slurm_gid: 64030
munge_uid: 64031
munge_gid: 64031
