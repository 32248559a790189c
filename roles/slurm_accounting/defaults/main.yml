# These need a host in the group "accounting".

# The qualities of service. A job over a limit is refused when it is submitted. Each has:
#   name                 "normal" is the one that jobs get unless they name another
#   priority             0 if left out
#   max_wall             the longest job, in quotes: "90" (minutes), "12:00:00", "7-00:00:00"
#   max_cpus_per_user    what one user's running jobs in this QoS may hold together
#   max_memory_per_user  the same, such as 512M or 64G
#   max_gpus_per_user    the same
slurm_qos: []

# The accounts. Users join one through the key "account" in cluster_users, or through its group. Each has:
#   name
#   fairshare  its shares of the cluster; 1 if left out
#   group      a Unix group, or a list of them, whose members belong to it
#   qos        the only QoS that its users may name, the default first; all if left out
slurm_accounts: []

# The account of the declared users who have no other, and of slurm_test_user.
slurm_default_account: users

# Whether a job needs an account and is held to its limits. If false, jobs are only recorded.
slurm_accounting_enforce: true
