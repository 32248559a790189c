mariadb_platforms:
  Debian:
    packages: [mariadb-server]
    unit: mariadb
    config: /etc/mysql/mariadb.conf.d/90-hpcplay.cnf
    pid_file: /run/mysqld/mysqld.pid
    log: /var/log/mysql/error.log
    probe: mariadb-admin ping
mariadb_platform: "{{ mariadb_platforms[ansible_facts.os_family] }}"

# In steps of 128, so that a new kernel, which leaves a little more or less memory, restarts nothing.
mariadb_pool_mb: >-
  {{ mariadb_buffer_pool_mb | int if mariadb_buffer_pool_mb != 'auto'
     else [[cluster_node.hardware.memory_mb // 1024 * 128, 128] | max, 1024 if cluster_is_worker else 4096] | min }}
