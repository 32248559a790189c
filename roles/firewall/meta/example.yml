# Filters what comes in on every node, and leaves SSH and the cluster's own traffic open.
# hpcplay site.yml -i hosts
cluster_firewall: true
firewall_ports:
  - 443
  - {port: 27000-27009/tcp, from: 10.20.0.0/16}
