- hosts: all
  become: true
  vars:
    postgresql_databases: [{name: determined, owner: launcher}, {name: scratch}]
    postgresql_users: [{name: launcher, password: not-a-real-one}, {name: reader}]
    postgresql_privs: [{db: determined, roles: reader, type: database, privs: CONNECT}]
  roles: [geerlingguy.postgresql]
