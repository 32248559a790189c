cluster_plan_platforms:
  Debian:
    index_query: "{{ packages_apt_show.split() + ['slurmd'] }}"
    memory_arguments: [cgroup_enable=memory, swapaccount=1]
    oldest: {}
  RedHat:
    # It fetches nothing, and neither logs nor lets Red Hat's plugins rewrite files.
    root_query: |
      logs=$(mktemp -d) && trap 'rm -rf "$logs"' EXIT &&
        dnf --quiet --cacheonly --noplugins --setopt="logdir=$logs" --setopt='*.skip_if_unavailable=1' \
          repoquery --latest-limit=1 --queryformat 'Version: %{version}' "$package"
    index_query: [echo, "{{ cluster_plan_offered.stdout }}"]
    # Its kernels count memory and swap unasked.
    memory_arguments: []
    oldest: {"8": "8.5"}
  Suse:
    root_query: ZYPP_LOGFILE=/dev/null LC_ALL=C zypper --non-interactive --no-refresh info "$package" | grep ^Version
    index_query: [echo, "{{ cluster_plan_offered.stdout }}"]
    memory_arguments: [swapaccount=1]
    oldest: {"15": "15.3"}
cluster_plan_platform: "{{ cluster_plan_platforms[ansible_facts.os_family] }}"

# The variables that must have one value on all nodes.
cluster_plan_shared_names:
  - cluster_name
  - cluster_network
  - storage_network
  - cluster_shares
  - cluster_firewall
  - slurm_mail_relay
  - slurm_partitions
  - slurm_interactive_max_time
  - slurm_conf
  - slurm_confinement
  - slurm_head_reserved_cores
  - slurm_head_reserved_memory_mb
  - slurm_state_dir
  - slurm_spool_dir
  - slurm_log_dir
  - slurm_uid
  - slurm_gid
  - munge_uid
  - munge_gid
  - cluster_users
  - cluster_groups
  - cluster_users_home
  - slurm_restrict_ssh
  - cluster_monitoring
  - slurm_qos
  - slurm_accounts
  - slurm_default_account
  - slurm_accounting_enforce
  - cluster_mpi
  - lmod_enabled
  - lmod_modulefiles_dir
  - lmod_modulefiles
  - job_tmp_enabled
  - job_hooks_called_by_site
  - health_check_enabled
  - determined_allow_unsupported
  - determined_uid
  - determined_job_dir
  - determined_checkpoint_dir

cluster_plan_shared: "{{ dict(cluster_plan_shared_names | zip(query('vars', *cluster_plan_shared_names))) }}"

# The variables in which roles hold their keys of slurm.conf. Later ones win.
cluster_plan_contributions:
  - cluster_plan_base_settings
  - ssh_restriction_slurm_conf
  - slurm_accounting_slurm_conf
  - firewall_slurm_conf
  - slurm_mail_slurm_conf
  - job_hooks_slurm_conf
  - health_check_slurm_conf
  - mpi_slurm_conf

# The keys of slurm.conf that depend on no machine. Every supported version reads them alike.
cluster_plan_base_settings:
  SlurmUser: slurm
  AuthType: auth/munge
  StateSaveLocation: "{{ slurm_state_dir }}"
  SlurmdSpoolDir: "{{ slurm_spool_dir }}"
  SlurmctldLogFile: "{{ slurm_log_dir }}/slurmctld.log"
  SlurmdLogFile: "{{ slurm_log_dir }}/slurmd.log"
  SlurmctldPidFile: /run/slurmctld/slurmctld.pid
  SlurmdPidFile: /run/slurmd.pid
  # A node that was down or rebooted takes jobs again by itself. A drained one does not.
  ReturnToService: 2
  SchedulerType: sched/backfill
  # The defaults of these two changed in 23.11.
  PriorityType: priority/multifactor
  SelectType: select/cons_tres
  SelectTypeParameters: CR_Core_Memory,CR_CORE_DEFAULT_DIST_BLOCK,CR_ONE_TASK_PER_CORE
