- name: Log in to the database as Determined will
  shell:
    cmd: |
      IFS= read -r PGPASSWORD
      export PGPASSWORD LC_ALL=C
      psql -qAtX --no-password --host 127.0.0.1 --port {{ postgresql_port | int }} --username determined --dbname determined \
        --command "SELECT has_schema_privilege('public', 'CREATE')" 2>&1
    stdin: "{{ determined_passwords.database }}"
  register: determined_login
  check_mode: false
  changed_when: false
  failed_when: false
  when: "'version' in postgresql_found"
