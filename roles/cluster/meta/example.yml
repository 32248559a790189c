# Builds the whole Slurm cluster, by running the other roles in order.
# hpcplay site.yml -i hosts
cluster_name: aurora
cluster_network: 10.0.0.0/24
cluster_reboot: true
