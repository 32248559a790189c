# Settings for the whole cluster. None is required; docs/variables.md lists them all.

# Choose it before the first run: Slurm ties its saved jobs to the name.
# cluster_name: cluster

# The network for Slurm's traffic, if it is not the one that the inventory reaches the nodes by.
# cluster_network: 10.0.0.0/24

# Reboot idle workers that need new kernel arguments. Otherwise the run only names them.
# cluster_reboot: true

# These replace the one default partition. "nodes" is an inventory pattern. Keep times in quotes.
# slurm_partitions:
#   - {name: short, nodes: workers, default: true, default_time: "01:00:00", max_time: "04:00:00"}
#   - {name: long, nodes: "workers:!head", max_time: "7-00:00:00"}

# The people who run jobs. They get the same ids on every node.
# cluster_users:
#   - {name: alice, uid: 2001, ssh_keys: ["{{ lookup('file', 'keys/alice.pub') }}"]}

# Any other key of slurm.conf.
# slurm_conf:
#   MaxArraySize: 10001
