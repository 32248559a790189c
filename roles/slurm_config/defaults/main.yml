# Whether to go on with a change for which the controller kills jobs. Give it with -e, for one run.
slurm_allow_job_loss: false

# Whether to replace a hand-written configuration although partitions or settings are lost.
slurm_adopt_discard: false

# The rest go into cgroup.conf where jobs are confined, and may differ between nodes.

# Hold a job to its cores, its memory, its swap, and its devices such as GPUs.
slurm_cgroup_constrain_cores: true
slurm_cgroup_constrain_ram: true
slurm_cgroup_constrain_swap: true
slurm_cgroup_constrain_devices: true

# A job's limits, as percentages of the memory that it asked for.
slurm_cgroup_allowed_ram_percent: 100
slurm_cgroup_allowed_swap_percent: 0

# Upper bounds on those limits, as percentages of the node's memory.
slurm_cgroup_max_ram_percent: 100
slurm_cgroup_max_swap_percent: 100

# The devices that every job may use. Only Slurm 21.08 and older read this list.
slurm_cgroup_allowed_devices:
  - /dev/null
  - /dev/zero
  - /dev/urandom
  - /dev/cpu/*/*
  - /dev/pts/*
