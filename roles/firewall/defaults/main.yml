# Whether every node filters what comes in. Setting it back to false leaves the firewall as it is.
cluster_firewall: false

# firewalld or ufw. auto: the one that the host uses or has, or else the platform's.
firewall_back_end: auto

# Further ports. An entry is a port that anyone may reach (443, 53/udp, 8000-8100/tcp), or has:
#   port  such a port, "all", or a list of them
#   from  an IPv4 address or network, one of the cluster's groups, "cluster" or "anywhere"; or a list of them
firewall_ports: []

# Whether this host passes on traffic from and to the other nodes, as a head that is their gateway does.
firewall_router: false

# How long a host keeps new rules before it goes back by itself, unless a new login has confirmed them.
firewall_undo_seconds: 120
