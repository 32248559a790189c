# What to install in place of the distribution's server: the name of a package, or a list of them. A host that has a
# server keeps it.
postgresql_package: []

# The port of a server that the host has already. A new one gets 5432.
postgresql_port: 5432

# The least max_connections. A higher setting stays.
postgresql_connections: 96
