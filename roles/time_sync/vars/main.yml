time_sync_platforms:
  Debian:
    packages: [chrony]
    unit: chrony
    config: /etc/chrony/conf.d/cluster.conf
    pid_file: /run/chrony/chronyd.pid
  RedHat:
    packages: [chrony]
    unit: chronyd
    config: /etc/chrony/cluster.conf
    # It reads no folder of settings.
    included_by: /etc/chrony.conf
    pid_file: /run/chrony/chronyd.pid
  Suse:
    packages: [chrony]
    unit: chronyd
    config: /etc/chrony.d/cluster.conf
    pid_file: /run/chrony/chronyd.pid
time_sync_platform: "{{ time_sync_platforms[ansible_facts.os_family] }}"

time_sync_files: "{{ [time_sync_platform.config, time_sync_platform.included_by | default('')] | select | join(' ') }}"
