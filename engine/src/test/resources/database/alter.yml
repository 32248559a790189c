# After add.yml, all tasks but the last two change the server once.
- hosts: all
  gather_facts: false
  become: true
  tasks:
    - mysql_db: {name: ["odd`s 'db'; \\", never-made], state: absent}
    - mysql_user: {name: clerk, password: second-password, priv: "shop.*:SELECT"}
    - mysql_user: {name: "o'brien\\", host: "%", tls_requires: {}, priv: "mysql.db:SELECT(db)", subtract_privs: true}
    - mysql_user: {name: twin, host_all: true, state: absent}
    - mysql_user: {name: reader, password: ignored, update_password: on_create, priv: "shop.*:ALL", append_privs: true}
    - mysql_user: {name: reader, priv: "shop.*:DELETE", append_privs: true}
    - mysql_db: {name: shop, encoding: utf8mb4}
