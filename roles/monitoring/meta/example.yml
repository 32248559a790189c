# Watches every node with Prometheus or Ganglia, from the hosts in the group "monitoring".
# hpcplay site.yml -i hosts
monitoring_address: 127.0.0.1
monitoring_retention_days: 90
