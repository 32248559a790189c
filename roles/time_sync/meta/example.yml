# Keeps the nodes' clocks with the head's, through chrony.
# hpcplay site.yml -i hosts
time_sync_servers: [ntp1.example.org, ntp2.example.org]
