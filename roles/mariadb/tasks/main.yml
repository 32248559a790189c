- include_tasks: stream.yml
  when: mariadb_stream is truthy

- import_role: {name: packages}
  vars:
    packages_subject: MariaDB
    packages_wanted: "{{ mariadb_platform.packages }}"

- name: Tune MariaDB, and keep it off the network
  template:
    src: server.cnf.j2
    dest: "{{ mariadb_platform.config }}"
    owner: root
    group: root
    mode: "0644"
  register: mariadb_config

- import_role: {name: daemon, tasks_from: run}
  vars:
    daemon_unit: "{{ mariadb_platform.unit }}"
    daemon_config: "{{ mariadb_platform.config }}"
    daemon_config_written: "{{ mariadb_config is changed }}"
    daemon_pid_file: "{{ mariadb_platform.pid_file }}"
    daemon_probe: "{{ mariadb_platform.probe }}"
    daemon_log: "{{ mariadb_platform.log }}"
