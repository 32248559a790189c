- any_errors_fatal: true
  block:
    - import_tasks: survey.yml

    - name: Check that a new PostgreSQL can have its port
      assert:
        that: postgresql_port | int == 5432 and 'port' not in postgresql_found
        fail_msg: >-
          {{ inventory_hostname }} has no PostgreSQL package, and a new server gets the port 5432, but
          {{ 'another program listens there' if postgresql_port | int == 5432 else 'postgresql_port names another' }}.
          For a server in a container or on another host, set determined_local_database to false.
        quiet: true
      when: "'version' not in postgresql_found"
