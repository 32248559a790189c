- import_role: {name: shared_storage, tasks_from: move_check}

# A storage host that is new to the cluster has no port open for NFS yet.
- include_role: {name: firewall}
  when: cluster_firewall | bool

- import_role: {name: shared_storage, tasks_from: move}

- meta: end_play
