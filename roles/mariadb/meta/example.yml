# Sets up the database of Slurm's accounting, on the host in the group "accounting".
# hpcplay site.yml -i hosts
mariadb_buffer_pool_mb: 256
