packages: [mariadb-server]
for_ansible: [python3-pymysql]
prepare: |
  printf '[mariadbd]\nlog_bin=primary-bin\nserver_id=1\n' >/etc/mysql/conf.d/log.cnf
  systemctl restart mariadb
  printf '[client]\nuser="root"\nsocket=/run/mysqld/mysqld.sock\n' >/root/.my.cnf
  mariadb -e "CREATE USER old@localhost; GRANT SELECT ON archive.* TO old@localhost; CREATE USER ''@localhost;
    CREATE USER boss@localhost IDENTIFIED BY 'Boss-9z'; GRANT ALL ON *.* TO boss@localhost WITH GRANT OPTION"
  echo 'CREATE TABLE items (id INT, picture BLOB); INSERT INTO items VALUES (1, "ab");' >/root/items.sql
restored: mariadb -Ne "SHOW GRANTS FOR old@localhost; SELECT count(*) FROM mysql.user WHERE user = 'app'"
replayed: false # The script would need the passwords; MysqlModulesIT gives them to one.
steps:
  - name: a database
    task: {mysql_db: {name: shop, collation: utf8_general_ci, encoding: utf8, state: present}}
    fields: &db [db, db_list]
    state: &databases mariadb -Ne 'SELECT schema_name, default_collation_name FROM information_schema.schemata ORDER BY 1'
  - name: two databases, by a login with a password
    task:
      mysql_db: {name: [a-b, copy], login_user: boss, login_password: Boss-9z, login_host: 127.0.0.1, login_port: 3306, config_file: /none, connect_timeout: 5}
    fields: *db
    state: *databases
  - name: a wrong login
    task: {mysql_db: {name: never, login_user: boss, login_password: Wrong-9z}}
  - name: root needs no password
    task: {mysql_db: {name: a-b, state: absent, login_user: boss, login_password: Wrong-9z, check_implicit_admin: true, login_unix_socket: /run/mysqld/mysqld.sock}}
    state: *databases
  - name: no names
    task: {mysql_db: {name: []}}
    fields: *db
  - name: an import
    task: {mysql_db: {name: shop, state: import, target: /root/items.sql, force: true, login_unix_socket: &socket /run/mysqld/mysqld.sock}}
    state: mariadb -Ne 'SELECT * FROM shop.items'
    repeated: false
  - name: a dump
    task: {mysql_db: {name: shop, state: dump, target: /root/shop.sql.gz, hex_blob: true, master_data: 2, skip_lock_tables: true, dump_extra_args: --skip-comments, pipefail: true, login_unix_socket: *socket}}
    state: zcat /root/shop.sql.gz | grep -oE '0x6162|^-- CHANGE MASTER|Dump completed'
  - name: an import of that
    task: {mysql_db: {name: copy, state: import, target: /root/shop.sql.gz, login_unix_socket: *socket}}
    state: mariadb -Ne 'SELECT * FROM copy.items'
  - name: a dump of nothing
    task: {mysql_db: {name: never, state: dump, target: /root/never.sql}}

  - name: a user as geerlingguy.mysql makes one
    task:
      mysql_user:
        {name: app, host: localhost, password: "Pa'ss\\w0rd", priv: '*.*:USAGE', state: present, append_privs: false,
         encrypted: false, column_case_sensitive: false, update_password: always, tls_requires: {}}
    fields: &user [user, msg, password_changed]
    state: &app mariadb -Ne 'SHOW GRANTS FOR app@localhost' | sort
  - name: privileges
    task: {mysql_user: {name: app, priv: 'shop.*:ALL/copy.items:UPDATE,INSERT'}}
    fields: &login [password_changed]
    state: *app
  - name: more privileges
    task: {mysql_user: {name: app, priv: {'*.*': PROCESS}, append_privs: true}}
    state: *app
  - name: a column
    task: {mysql_user: {name: app, priv: 'shop.items:SELECT(id)', append_privs: true, column_case_sensitive: true}}
    state: *app
  - name: fewer privileges
    task: {mysql_user: {name: app, priv: 'copy.items:INSERT', subtract_privs: true}}
    state: *app
  - name: a password only for a new user
    task: {mysql_user: {name: app, password: Other-9z, update_password: on_create}}
    fields: *user
    state: *app
  - name: a hash
    task: {mysql_user: {name: app, password: '*14E65567ABDB5135D0CFD9A70B3032C179A49EE7', encrypted: true}}
    fields: *login
    state: *app
  - name: TLS and limits on an old user
    task: {mysql_user: {name: old, priv: 'archive.*:UPDATE', tls_requires: {SSL: null}, resource_limits: {MAX_USER_CONNECTIONS: 3}}}
    state: &old mariadb -Ne 'SHOW GRANTS FOR old@localhost'
  - name: no word of TLS
    task: {mysql_user: {name: old}}
    ours: {changed: false} # Ansible drops the requirement.
  - name: a login by the socket, kept from the binary log
    task: {mysql_user: {name: backup, plugin: unix_socket, priv: '*.*:ALL,GRANT', sql_log_bin: false}}
    fields: *user
    state: |
      mariadb -Ne 'SHOW GRANTS FOR backup@localhost'
      mariadb -Ne 'SHOW BINLOG EVENTS' | grep -c backup
  - name: a user for replication
    task: {mysql_user: {name: copier, host: '%', password: "Co'py\\9z", priv: '*.*:REPLICATION SLAVE,REPLICATION CLIENT', tls_requires: {}}}
    state: mariadb -Ne 'SHOW GRANTS FOR copier'
  - name: an unknown privilege
    task: {mysql_user: {name: app, priv: 'copy.*:FLY', append_privs: true}}
    foreseen: false # Only the server knows its privileges.
  - name: no anonymous user
    task: {mysql_user: {name: '', host: localhost, state: absent}}
    fields: *user
    state: &users mariadb -Ne 'SELECT user, host FROM mysql.user ORDER BY 1, 2'
  - name: no such user on any host
    task: {mysql_user: {name: app, host_all: true, state: absent}}
    fields: *user
    state: *users

  # Ansible has no check mode for mysql_replication. The replica's primary is a closed port of its own host.
  - name: the primary's position
    task: {mysql_replication: {mode: getprimary}}
    fields: [Is_Primary, File, Position is integer, Binlog_Do_DB, queries]
  - name: no replica yet
    task: {mysql_replication: {mode: getreplica, login_user: root, login_password: root}}
    fields: [Is_Replica, Is_Slave, msg]
  - name: nothing to start
    task: {mysql_replication: {mode: startreplica}}
  - name: nothing to start, as an error
    task: {mysql_replication: {mode: startreplica, fail_on_error: true}}
  - name: a primary
    task:
      mysql_replication:
        {mode: changeprimary, master_host: 127.0.0.1, master_port: 3399, master_user: copier, master_password: Copy-9z,
         master_log_file: primary-bin.000001, master_log_pos: '4', primary_ssl: false, primary_connect_retry: 20, primary_delay: 7}
    state: &replica |
      mariadb -e 'SHOW REPLICA STATUS\G' | grep -E ' (Master_(Host|User|Port|Log_File|SSL_Allowed)|Slave_SQL_Running|SQL_Delay|Using_Gtid):'
      grep -c Copy-9z /var/lib/mysql/master.info
  - name: a stopped replica
    task: {mysql_replication: {}}
    fields:
      [Is_Replica, Master_Host, Master_Port, Connect_Retry, Read_Master_Log_Pos, Slave_IO_Running, Seconds_Behind_Master,
       Last_Errno, Last_Error, SQL_Delay, Master_Server_Id, Gtid_IO_Pos, Slave_DDL_Groups]
  - name: a start
    task: {mysql_replication: {mode: startreplica}}
    fields: &said [msg, queries]
    state: *replica
    ours: &once {changed again: false} # Ansible's driver no longer passes on the server's "already so".
  - name: another primary while it runs
    task: {mysql_replication: {mode: changeprimary, primary_port: 3398}}
    state: *replica
    foreseen: false # Only the server refuses.
  - name: a reset while it runs
    task: {mysql_replication: {mode: resetreplica}}
    state: *replica
  - name: a stop
    task: {mysql_replication: {mode: stopreplica}}
    fields: *said
    state: *replica
    ours: *once
  - name: by GTID
    task: {mysql_replication: {mode: changeprimary, primary_use_gtid: replica_pos}}
    state: *replica
  - name: a reset
    task: {mysql_replication: {mode: resetreplica}}
    fields: *said
    state: *replica
  - name: a reset of everything
    task: {mysql_replication: {mode: resetreplicaall}}
    fields: *said
    state: *replica
    ours: *once
  - name: a named connection
    task: {mysql_replication: {mode: changeprimary, connection_name: second, primary_host: 127.0.0.1, primary_port: 3399}}
    fields: [queries]
  - name: its status
    task: {mysql_replication: {connection_name: second}}
    fields: [Is_Replica, Master_Port]
  - name: no binary logs
    task: {mysql_replication: {mode: resetprimary}}
    fields: *said
    state: mariadb -Ne 'SHOW BINLOG EVENTS' | grep -c CREATE
