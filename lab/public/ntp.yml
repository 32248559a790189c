- hosts: all
  become: true
  vars:
    ntp_timezone: Europe/Zurich
    ntp_manage_config: true
    ntp_servers: [127.0.0.1]
    # A container may not set the clock.
    ntp_enabled: false
  roles: [geerlingguy.ntp]
