- name: Check the settings for PostgreSQL
  assert:
    that:
      - "[postgresql_port, postgresql_connections] | map('string') | reject('match', '[1-9]\\d{1,4}\\Z') | list == []"
      - postgresql_named | reject('match', '\w[\w.+-]*\Z') | list == []
    fail_msg: postgresql_port and postgresql_connections must be whole numbers, and postgresql_package names of packages.
    quiet: true
  any_errors_fatal: true
