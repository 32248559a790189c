- import_role: {name: daemon}
  vars:
    daemon_unit: "{{ postgresql_unit }}"
    daemon_probe: pg_isready --port {{ postgresql_port | int }}
    daemon_log: /var/log/postgresql/{{ postgresql_unit | replace('@', '-') }}.log
    daemon_attempts: 120
