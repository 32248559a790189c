# Where Slurm's packages come from. It may differ between nodes.
#   distribution  Debian's or Ubuntu's own, EPEL, or the HPC module of SLES
#   openhpc       OpenHPC, on RHEL, Rocky and AlmaLinux
slurm_source: distribution

# Whether a node may take the version that its repositories prefer, where that is not the cluster's or its own.
slurm_allow_other_version: false

# Where the controller saves its jobs, which move with it. Two heads need it on storage that they share.
# By default an adopted cluster keeps its own, as it does the next one.
slurm_state_dir: >-
  {{ cluster_kept.slurm_state_dir
     | default('/clusterfs/slurm-state' if groups.head | length > 1 else '/var/lib/slurm/slurmctld') }}

# Where a worker keeps the scripts and state of its running jobs. It must be on a local disk.
slurm_spool_dir: "{{ cluster_kept.slurm_spool_dir | default('/var/lib/slurm/slurmd') }}"

# Where the daemons log. Like the other two it is given to the account "slurm", so it must be Slurm's alone.
slurm_log_dir: /var/log/slurm
