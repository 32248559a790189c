# Whether to keep the clocks together with chrony. It displaces any other time service.
time_sync_enabled: true

# NTP servers for the head, besides those that the distribution names.
time_sync_servers: []
