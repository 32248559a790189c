# Runs PostgreSQL for Determined, on the host in the group "determined".
# hpcplay site.yml -i hosts
postgresql_connections: 200
