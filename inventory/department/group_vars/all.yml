cluster_name: department

# With two networks, Slurm's traffic takes one and NFS the other.
# cluster_network: 10.0.0.0/24
# storage_network: 10.1.0.0/24

# Add each user's public keys: ssh_keys: ["{{ lookup('file', 'keys/alice.pub') }}"]
cluster_users:
  - {name: alice, uid: 2001, account: physics}
  - {name: bob, uid: 2002, groups: [students]}

# An account with a group takes its members from it.
slurm_accounts:
  - {name: physics, fairshare: 30}
  - {name: teaching, fairshare: 5, group: students, qos: [short]}

# "normal" is what a job gets without --qos. Keep times in quotes.
slurm_qos:
  - {name: normal, max_wall: "2-00:00:00"}
  - {name: short, priority: 10, max_wall: "04:00:00", max_cpus_per_user: 64}
  - {name: long, max_wall: "14-00:00:00", max_cpus_per_user: 128}

slurm_partitions:
  - {name: batch, nodes: standard, default: true, default_time: "01:00:00"}
  - {name: bigmem, nodes: bigmem, default_time: "01:00:00", accounts: [physics]}

cluster_mpi: true
cluster_firewall: true

# Users reach a worker by SSH only while they have a job on it.
slurm_restrict_ssh: true

# For --mail-type.
slurm_mail_relay: smtp.example.org
slurm_mail_domain: example.org
