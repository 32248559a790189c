- name: Look for a PostgreSQL server
  shell: |
    exec 2>/dev/null
    for server in /usr/bin/postgres /usr/lib/postgresql*/bin/postgres /usr/lib/postgresql/*/bin/postgres /usr/pgsql-*/bin/postgres; do
      "$server" --version
    done | sed -n 's/^postgres (PostgreSQL)/version:/p' | sort -V | tail -n 1
    unit=$({{ postgresql_platform.unit_query }} | tail -n 1)
    echo "unit: $unit"
    systemctl show --property Environment "${unit:-postgresql}" | sed -n 's/.*PGDATA=\([^ ]*\).*/data: \1/p'
    ss -Hltn 'sport = :{{ postgresql_port | int }}' | sed 's/.*/port: taken/'
  register: postgresql_survey
  check_mode: false
  changed_when: false
