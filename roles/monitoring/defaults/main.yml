# What watches the nodes, if the group "monitoring" has hosts: prometheus, or ganglia where it is packaged.
cluster_monitoring: prometheus

# The IPv4 address on which a monitoring host serves Prometheus, which asks for no password. 0.0.0.0 means all.
monitoring_address: 0.0.0.0

# How many days of data Prometheus keeps.
monitoring_retention_days: 30

# Further entries of scrape_configs in prometheus.yml.
monitoring_scrape_configs: []

# How long the monitoring hosts have to hear from every node.
monitoring_wait_seconds: 90
