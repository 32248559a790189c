cluster_name: gpu

# Add each user's public keys: ssh_keys: ["{{ lookup('file', 'keys/alice.pub') }}"]
cluster_users:
  - {name: alice, uid: 2001}

slurm_qos:
  - {name: normal, max_wall: "7-00:00:00", max_gpus_per_user: 4}

slurm_partitions:
  - {name: gpu, default_time: "04:00:00"}

cluster_firewall: true
slurm_restrict_ssh: true
