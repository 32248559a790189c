# The people who use the cluster. Each has:
#   name
#   uid          from 1000; may be left out for an account that exists, and should be for one from LDAP or SSSD
#   groups       further groups
#   ssh_keys     public keys
#   account      the Slurm account, or a list with the default first; it needs an accounting host
#   qos          the only QoS that the user may name, the default first; those of the account if left out
#   gid, group   the primary group, by id or by name; the user's own, with the uid as its gid, if left out
#   comment, shell, home
#   create_home  false leaves a missing home to somebody else
#   state        absent closes the account, as dropping the entry does; forgotten deletes it. Files always stay.
#   local        true makes a local account for a user who has left the directory
cluster_users: []

# Groups, each with a name, and optionally a gid and "local". A group that users name need not be listed here.
cluster_groups: []

# Where new users get their homes, and the shell that they start with.
cluster_users_home: /home
cluster_users_shell: /bin/bash
