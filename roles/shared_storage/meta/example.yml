# Exports the shares from the host in the group "storage", and mounts them and other servers' on every node.
# hpcplay site.yml -i hosts
cluster_shares:
  - /home
  - /scratch
  - {path: /archive, source: "filer.example.org:/vol/archive", options: ro}
shared_storage_local_home: true
