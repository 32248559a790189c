# What the packages give to each account, besides the folders that all systems have.
service_accounts_platforms:
  Debian:
    slurm_paths: []
    munge_paths: []
    keeps_home: false
  RedHat:
    slurm_paths: [/var/spool/slurm, /var/spool/slurmctld]
    # It outlives the daemon, which would then not start.
    munge_paths: [/run/munge]
    # Its packages choose other homes, and usermod changes none while the daemon runs.
    keeps_home: true
  Suse:
    slurm_paths: [/var/spool/slurm, /run/slurm]
    munge_paths: [/run/munge]
    keeps_home: true
service_accounts_platform: "{{ service_accounts_platforms[ansible_facts.os_family] }}"

service_accounts: "{{ service_accounts_all if munge_uid ~ munge_gid else service_accounts_all[:1] }}"
service_accounts_all:
  - name: slurm
    uid: "{{ slurm_uid }}"
    gid: "{{ slurm_gid }}"
    units: [slurmctld]
    paths: >-
      {{ ['/etc/slurm', '/var/lib/slurm', slurm_state_dir, slurm_spool_dir, slurm_log_dir]
         + service_accounts_platform.slurm_paths }}
  - name: munge
    uid: "{{ munge_uid }}"
    gid: "{{ munge_gid }}"
    units: [munge]
    paths: "{{ ['/etc/munge', '/var/lib/munge', '/var/log/munge'] + service_accounts_platform.munge_paths }}"
