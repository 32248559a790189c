# The cluster's name in Slurm: up to 40 lower-case letters, digits, "-" and "_". It cannot change later.
# By default "cluster", or the name that an adopted cluster has.
cluster_name: "{{ cluster_kept.cluster_name | default('cluster') }}"

# The IPv4 network that carries Slurm's traffic, such as 10.0.0.0/24.
# If empty, each node uses the address that the inventory reaches it by.
cluster_network: ""

# The IPv4 network that carries the traffic of the storage host's shares. If empty, they go with Slurm's.
storage_network: ""

# Whether to reboot workers that need new kernel arguments. Never one that runs jobs, or hpcplay itself.
cluster_reboot: false

# The systems that a node may run, each with the Slurm version that a dry run assumes while the node has no
# package index. Any other system is refused.
cluster_systems:
  Debian 12: 22.05.8
  Debian 13: 24.11.5
  Ubuntu 22: 21.08.5
  Ubuntu 24: 23.11.4
  RedHat 8: 20.11.9
  RedHat 9: 22.05.9
  Rocky 8: 20.11.9
  Rocky 9: 22.05.9
  AlmaLinux 8: 20.11.9
  AlmaLinux 9: 22.05.9
  SLES 15: 20.11.9
