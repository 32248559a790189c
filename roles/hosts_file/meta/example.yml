# Resolves every node's name to its cluster address, in /etc/hosts.
