# Each task changes a fresh server once.
- hosts: all
  gather_facts: false
  become: true
  tasks:
    - community.mysql.mysql_db: {name: [shop, "odd`s 'db'; \\"], encoding: latin1, collation: latin1_bin}
    - community.mysql.mysql_user:
        name: clerk
        password: "{{ awkward_password }}"
        priv: "shop.*:ALL,GRANT/*.*:PROCESS,REPLICATION CLIENT"
    - mysql_user:
        name: "o'brien\\"
        host: "%"
        password: "*14E65567ABDB5135D0CFD9A70B3032C179A49EE7"
        encrypted: true
        tls_requires: {subject: "/CN=o'brien"}
        priv: {"mysql.db": ["select(Host, `Db`)", INSERT], "odd`s 'db'; \\.*": select}
    - mysql_user: {name: twin, host: localhost}
    - mysql_user: {name: twin, host: 127.0.0.1, priv: "shop.*:SELECT,UPDATE"}
    - mysql_user: {name: reader, password: first-password, priv: "shop.*:SELECT,UPDATE"}
