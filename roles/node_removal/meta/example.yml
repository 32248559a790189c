# Drains nodes, waits for their jobs, and takes them out of the cluster, for remove-node.yml.
