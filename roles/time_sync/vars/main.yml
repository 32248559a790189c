time_sync_platforms:
  Debian:
    packages: [chrony]
    unit: chrony
    config: /etc/chrony/conf.d/cluster.conf
    pid_file: /run/chrony/chronyd.pid
time_sync_platform: "{{ time_sync_platforms[ansible_facts.os_family] }}"
