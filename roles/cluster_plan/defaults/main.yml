# The partitions. Each has a name, and may have:
#   nodes                   an inventory pattern, of which the workers count; all workers if left out
#   default                 whether jobs go here unless they name a partition; the first does, if none says so
#   max_time                the longest job, in quotes: "90" (minutes), "12:00:00", "7-00:00:00"
#   default_time            for a job without --time; if left out, its QoS's max_wall, or else max_time
#   default_memory_per_cpu  for a job without --mem, such as 2G
#   priority                jobs of a partition with a higher number start first; 1 if left out
#   qos                     a QoS whose limits hold for all its jobs
#   allowed_qos, accounts   the only QoS and accounts that may use it
#   settings                further keys of its line in slurm.conf, such as {OverSubscribe: "FORCE:2"}
slurm_partitions:
  - name: batch

# The longest job in the partition "interactive", which a cluster with a login node gets.
slurm_interactive_max_time: "08:00:00"

# Keys of slurm.conf, laid over those that hpcplay writes. A list is joined with commas; null takes a key out.
slurm_conf: {}

# Whether jobs are held in cgroups. auto: if any worker can. true: always, and containers are trusted to. false: never.
slurm_confinement: auto

# The share of a machine's memory that Slurm is told of. It may differ between nodes.
slurm_memory_percent: 95

# What a head that is also a worker keeps back for the controller. Jobs still get one core and half of the memory.
slurm_head_reserved_cores: 1
slurm_head_reserved_memory_mb: 2048
