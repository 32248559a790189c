mariadb_platforms:
  Debian:
    packages: [mariadb-server]
    unit: mariadb
    config: /etc/mysql/mariadb.conf.d/90-hpcplay.cnf
    pid_file: /run/mysqld/mysqld.pid
    log: /var/log/mysql/error.log
    probe: mariadb-admin ping
  # On both of these, the unit makes the system tables when it first starts.
  RedHat:
    packages: [mariadb-server]
    # The default of release 8, 10.3, lets every local user in as root.
    streams: {"8": "10.5", "8.10": "10.11"}
    unit: mariadb
    # After the package's mariadb-server.cnf.
    config: /etc/my.cnf.d/x-hpcplay.cnf
    pid_file: /run/mariadb/mariadb.pid
    log: /var/log/mariadb/mariadb.log
    probe: mysqladmin ping
  Suse:
    packages: [mariadb, mariadb-client]
    unit: mariadb
    config: /etc/my.cnf.d/x-hpcplay.cnf
    pid_file: /run/mysql/mysqld.pid
    # Left alone, the file is named after the host.
    sets_pid_file: true
    log: /var/log/mysql/mysqld.log
    probe: mysqladmin ping
mariadb_platform: "{{ mariadb_platforms[ansible_facts.os_family] }}"

# The module stream to install from; empty where there is no choice to make.
mariadb_stream: >-
  {{ mariadb_platform.streams[ansible_facts.distribution_version]
     | default(mariadb_platform.streams[ansible_facts.distribution_major_version]) | default('') }}

# In steps of 128, so that a new kernel, which leaves a little more or less memory, restarts nothing.
mariadb_pool_mb: >-
  {{ mariadb_buffer_pool_mb | int if mariadb_buffer_pool_mb != 'auto'
     else [[cluster_node.hardware.memory_mb // 1024 * 128, 128] | max, 1024 if cluster_is_worker else 4096] | min }}
