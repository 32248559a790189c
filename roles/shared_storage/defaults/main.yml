# The file systems that all nodes share. An entry is a path, which the storage host exports, or a mapping:
#   path      where it is mounted
#   source    an existing server's file system, or a folder to bind; the storage host's folder if left out
#   type      nfs, ceph, glusterfs, lustre, ...; a source such as host:/path is nfs, and a folder is a bind
#   options   mount options, besides those that hpcplay adds
#   mode      of the storage host's folder or the bound one, in quotes
#   packages  the client's packages, if the distribution's will not do
cluster_shares: "{{ ['/home', '/opt', '/scratch', '/clusterfs'] if groups.storage | default([]) else [] }}"

# The options of the storage host's exports, as in exports(5).
shared_storage_export_options: rw,sync,no_subtree_check,root_squash

# Whether the deployment account's home moves to /var/local/home when a share is first mounted over it, so that
# hpcplay can log in while the server is down. It may differ between nodes.
shared_storage_local_home: false

# For move-to-shares.yml: whether a file that differs from the share's is kept as NAME.from-HOST, instead of refused.
shared_storage_keep_both: false
