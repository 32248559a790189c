# A choice that the site has made stands, since another stream would convert its databases.

- name: Read the chosen stream of MariaDB
  command: grep -sE '^(stream|state) *= *\S' /etc/dnf/modules.d/mariadb.module
  register: mariadb_chosen
  check_mode: false
  changed_when: false
  failed_when: false

- name: Choose MariaDB {{ mariadb_stream }}
  command: dnf --assumeyes module enable mariadb:{{ mariadb_stream }}
  when: mariadb_chosen.stdout is not search('enabled|disabled')

- name: Say that MariaDB 10.3 is open to local users
  warn:
    msg: >-
      {{ inventory_hostname }} has the stream mariadb:10.3, whose root needs no password unless the site has set one.
      Set one and put it in /root/.my.cnf, or move on with 'dnf module switch-to mariadb:{{ mariadb_stream }}'.
  when: mariadb_chosen.stdout is search('= *10\.3\b')
