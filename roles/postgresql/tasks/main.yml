# Leaves a server running. Of one that was there, it changes only a max_connections that is too low.

- include_tasks: install.yml
  when: "'version' not in postgresql_found"

- name: Create PostgreSQL's files
  command:
    cmd: "{{ postgresql_platform.initdb }}"
    creates: "{{ postgresql_data }}/PG_VERSION"
  when: "'initdb' in postgresql_platform"

- name: Start PostgreSQL at boot
  service:
    name: "{{ postgresql_platform.boot_unit | default(postgresql_unit) }}"
    enabled: true

- name: Run PostgreSQL
  service:
    name: "{{ postgresql_unit }}"
    state: started
  failed_when: false

- import_tasks: wait.yml

- include_tasks: connections.yml
  when: "'version' in postgresql_found"
