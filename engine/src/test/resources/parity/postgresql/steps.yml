packages: [postgresql]
for_ansible: [python3-psycopg2]
prepare: |
  cat >/usr/local/bin/ask <<'END'
  #!/bin/sh
  cd / && runuser -u postgres -- psql -qAtX -d "$1" -c "$2"
  END
  chmod +x /usr/local/bin/ask
  ask postgres 'CREATE DATABASE lab'
  ask lab 'CREATE ROLE reader; CREATE ROLE "Odd ""one"; CREATE ROLE staff; CREATE ROLE maker; CREATE SCHEMA math;
    CREATE TABLE jobs (id serial); CREATE TABLE "My Nodes" (id int); CREATE TYPE mood AS ENUM ();
    CREATE TABLE own (id int); ALTER TABLE own OWNER TO maker; GRANT SELECT, DELETE ON jobs TO reader;
    CREATE FUNCTION math.add(int, int) RETURNS int RETURN 1; CREATE PROCEDURE math.rest() BEGIN ATOMIC END;
    CREATE FOREIGN DATA WRAPPER wrap; CREATE SERVER far FOREIGN DATA WRAPPER wrap'
restored: |
  ask lab "SELECT r, o, p FROM unnest('{reader,staff,public}'::text[]) r, unnest('{jobs,own,My Nodes}'::text[]) o,
    unnest('{SELECT,INSERT,DELETE,SELECT WITH GRANT OPTION}'::text[]) p WHERE has_table_privilege(r, quote_ident(o), p)"
  ask lab "SELECT has_database_privilege('reader', 'lab', 'CONNECT'), has_schema_privilege('reader', 'math', 'USAGE'),
    has_function_privilege('staff', 'math.add(int, int)', 'EXECUTE'), pg_has_role('reader', 'staff', 'MEMBER'),
    (SELECT count(*) FROM pg_default_acl), (SELECT count(*) FROM pg_parameter_acl)"
replayed: false # The script would need the passwords; PostgresqlModulesIT gives them to one.
steps:
  - name: a user as geerlingguy.postgresql makes one
    task:
      postgresql_user: {name: app, password: "Pa'ss\\w0rd", login_host: localhost, login_user: postgres, login_unix_socket: /var/run/postgresql}
      <<: &postgres {become_user: postgres}
      environment: {PGOPTIONS: -c password_encryption=scram-sha-256}
    fields: [user]
    state: &roles |
      ask postgres "SELECT rolname, rolcreatedb, rolcanlogin, rolconnlimit, rolvaliduntil, left(rolpassword, 13),
        shobj_description(oid, 'pg_authid') FROM pg_authid WHERE rolname IN ('app', 'brief')"
  - name: its attributes
    task:
      postgresql_user: {name: app, password: "Pa'ss\\w0rd", encrypted: true, role_attr_flags: 'CREATEDB,NOSUPERUSER', db: lab, port: 5432, conn_limit: 9, expires: '2040-01-01', comment: the shop, trust_input: true}
      <<: *postgres
    state: *roles
  - name: an unknown attribute
    task: {postgresql_user: {name: app, role_attr_flags: "{{ 'FLY' }}"}, <<: *postgres}
  - name: a user without a password
    task: {postgresql_user: {name: brief}, <<: *postgres}
    state: *roles
  - name: a grant to it
    task: {postgresql_privs: {db: lab, roles: brief, privs: SELECT, objs: jobs}, <<: *postgres}
  - name: a revocation that a rollback must pass over
    task: {postgresql_privs: {db: lab, roles: brief, privs: SELECT, objs: jobs, state: absent}, <<: *postgres}
  - name: its removal
    task: {postgresql_user: {name: brief, state: absent}, <<: *postgres}
    fields: [user, user_removed]
    state: *roles
  - name: a database as geerlingguy.postgresql makes one
    task:
      postgresql_db:
        {name: shop, lc_collate: C.UTF-8, lc_ctype: C.UTF-8, encoding: UTF-8, template: template0, login_host: localhost,
         login_user: postgres, login_unix_socket: /var/run/postgresql, owner: postgres, state: present}
      <<: *postgres
    fields: [db]
    state: &databases |
      ask postgres "SELECT datname, datdba::regrole, encoding, datcollate, datconnlimit FROM pg_database ORDER BY 1"
  - name: another owner and a limit
    task: {postgresql_db: {name: shop, owner: app, conn_limit: '5'}, <<: *postgres}
    state: *databases
  - name: another encoding
    task: {postgresql_db: {name: shop, encoding: LATIN1}, <<: *postgres}
  - name: a database by a login with a password
    task: {postgresql_db: {name: mine, login_host: 127.0.0.1, login_user: app, login_password: "Pa'ss\\w0rd"}}
    state: *databases
  - name: a database in another role
    task: {postgresql_db: {name: copy, session_role: app}, <<: *postgres}
    state: *databases
  - name: an owner cannot go
    task: {postgresql_user: {name: app, state: absent}, <<: *postgres}
    foreseen: false # Only the server refuses.
  - name: a dump
    task: {postgresql_db: {name: lab, state: dump, target: /tmp/lab.sql.gz, target_opts: -t jobs, dump_extra_args: --no-acl}, <<: *postgres}
    state: zcat /tmp/lab.sql.gz | grep -E '^(CREATE|GRANT)'
  - name: its restore
    task: {postgresql_db: {name: copy, state: restore, target: /tmp/lab.sql.gz}, <<: *postgres}
    state: ask copy '\dt'
    repeated: false
  - name: a drop
    task: {postgresql_db: {name: mine, state: absent}, <<: *postgres}
    state: *databases

  - name: privileges as geerlingguy.postgresql grants them
    task:
      postgresql_privs:
        {db: lab, roles: 'reader,Odd "one', privs: 'SELECT,insert', objs: 'jobs,My Nodes', login_host: localhost, login_user: postgres,
         login_unix_socket: /var/run/postgresql, state: present, fail_on_role: true}
      <<: *postgres
    fields: [queries | length]
    state: &tables ask lab "SELECT relname, relacl FROM pg_class WHERE relnamespace = 'public'::regnamespace ORDER BY 1"
  - name: with the right to pass them on
    task: {postgresql_privs: {db: lab, role: reader, priv: SELECT, obj: jobs, grant_option: true}, <<: *postgres}
    state: *tables
  - name: without it
    task: {postgresql_privs: {db: lab, roles: reader, privs: SELECT, objs: jobs, grant_option: false}, <<: *postgres}
    state: *tables
  - name: a revocation
    task: {postgresql_privs: {login_db: lab, roles: reader, privs: 'DELETE,UPDATE', objs: jobs, state: absent}, <<: *postgres}
    state: *tables
  - name: as the table's owner
    task: {postgresql_privs: {db: lab, roles: PUBLIC, privs: SELECT, objs: own, session_role: maker}, <<: *postgres}
    state: *tables
  - name: as a role that has no say
    task: {postgresql_privs: {db: lab, roles: staff, privs: SELECT, objs: jobs, session_role: maker}, <<: *postgres}
    state: *tables
  - name: all on all tables
    task: {postgresql_privs: {db: lab, roles: staff, privs: ALL, objs: ALL_IN_SCHEMA}, <<: *postgres}
    state: *tables
  - name: all sequences
    task: {postgresql_privs: {db: lab, roles: staff, privs: USAGE, type: sequence, objs: ALL_IN_SCHEMA}, <<: *postgres}
    state: *tables
  - name: what everybody has anyway
    task: {postgresql_privs: {db: lab, roles: public, privs: USAGE, type: type, objs: mood}, <<: *postgres}
    ours: {changed: false} # Ansible counts the server's writing out of the default list.
  - name: a type
    task: {postgresql_privs: {db: lab, roles: reader, privs: USAGE, type: type, objs: mood}, <<: *postgres}
    state: ask lab "SELECT typacl FROM pg_type WHERE typname = 'mood'"
  - name: a closed database
    task: {postgresql_privs: {db: lab, roles: PUBLIC, privs: ALL, type: database, state: absent}, <<: *postgres}
    state: ask lab "SELECT datacl FROM pg_database WHERE datname = 'lab'"
  - name: a schema
    task: {postgresql_privs: {db: lab, roles: reader, privs: 'USAGE,CREATE', type: schema, objs: 'math,public'}, <<: *postgres}
    state: ask lab "SELECT nspacl FROM pg_namespace WHERE nspname IN ('math', 'public') ORDER BY nspname"
  - name: a function
    task: {postgresql_privs: {db: lab, roles: PUBLIC, privs: EXECUTE, type: function, schema: math, objs: 'add(int:int)', state: absent}, <<: *postgres}
    state: &routines ask lab "SELECT proname, proacl FROM pg_proc WHERE pronamespace = 'math'::regnamespace ORDER BY 1"
  - name: all procedures
    task: {postgresql_privs: {db: lab, roles: reader, privs: EXECUTE, type: procedure, schema: math, objs: ALL_IN_SCHEMA}, <<: *postgres}
    state: *routines
  - name: a language
    task: {postgresql_privs: {db: lab, roles: reader, privs: USAGE, type: language, objs: plpgsql}, <<: *postgres}
  - name: a tablespace
    task: {postgresql_privs: {db: lab, roles: reader, privs: CREATE, type: tablespace, objs: pg_default}, <<: *postgres}
  - name: a wrapper
    task: {postgresql_privs: {db: lab, roles: reader, privs: ALL, type: foreign_data_wrapper, objs: wrap}, <<: *postgres}
  - name: a foreign server
    task: {postgresql_privs: {db: lab, roles: reader, privs: ALL, type: foreign_server, objs: far}, <<: *postgres}
  - name: a parameter
    task: {postgresql_privs: {db: lab, roles: reader, privs: 'SET,ALTER_SYSTEM', type: parameter, objs: log_statement}, <<: *postgres}
    state: ask lab 'SELECT parname, paracl FROM pg_parameter_acl'
  - name: a membership
    task: {postgresql_privs: {db: lab, roles: reader, type: group, objs: staff, admin_option: true}, <<: *postgres}
    state: ask lab "SELECT member::regrole, admin_option FROM pg_auth_members WHERE roleid = 'staff'::regrole"
  - name: defaults for another's tables
    task: {postgresql_privs: {db: lab, roles: reader, privs: SELECT, type: default_privs, objs: 'TABLES,sequences', target_roles: maker}, <<: *postgres}
    state: &defaults ask lab 'SELECT defaclrole::regrole, defaclnamespace::regnamespace, defaclobjtype, defaclacl FROM pg_default_acl ORDER BY 1, 2, 3'
  - name: defaults for everything
    task: {postgresql_privs: {db: lab, roles: staff, privs: ALL, type: default_privs, objs: ALL_DEFAULT, schema: math, grant_option: true}, <<: *postgres}
    state: *defaults
  - name: defaults for schemas
    task: {postgresql_privs: {db: lab, roles: staff, privs: USAGE, type: default_privs, objs: schemas}, <<: *postgres}
    state: *defaults
  - name: no built-in defaults
    task: {postgresql_privs: {db: lab, roles: PUBLIC, privs: EXECUTE, type: default_privs, objs: FUNCTIONS, schema: not-specified, state: absent}, <<: *postgres}
    state: *defaults
  - name: a missing role
    task: {postgresql_privs: {db: lab, roles: 'reader,ghost', privs: UPDATE, objs: jobs}, <<: *postgres}
    state: *tables
  - name: a missing role that is passed over
    task: {postgresql_privs: {db: lab, roles: 'reader,ghost', privs: UPDATE, objs: jobs, fail_on_role: false}, <<: *postgres}
    state: *tables
  - name: a missing table
    task: {postgresql_privs: {db: lab, roles: reader, privs: SELECT, objs: nothing}, <<: *postgres}
  - name: a privilege of another kind
    task: {postgresql_privs: {db: lab, roles: reader, privs: CONNECT, objs: jobs}, <<: *postgres}
