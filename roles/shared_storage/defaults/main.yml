# The file systems that all nodes share: a path that the storage host exports, or {path, source, type, options}.
cluster_shares: "{{ ['/home', '/opt', '/scratch', '/clusterfs'] if groups.storage | default([]) else [] }}"
