# The memory that MariaDB may fill with its cache, in megabytes; its redo log takes a quarter as much on disk.
# auto: an eighth of the host's memory, from 128 to 4096, and at most 1024 on a worker.
mariadb_buffer_pool_mb: auto
