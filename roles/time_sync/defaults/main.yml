# Whether to keep the clocks together with chrony. Installing it removes any other time service.
time_sync_enabled: true

# NTP servers for the head, besides those that the distribution names.
time_sync_servers: []
