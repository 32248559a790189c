# A user, a password or a database that exists stays as it is, unless determined_db_password is set.

- become_user: postgres
  block:
    - name: Create the database's user
      postgresql_user:
        name: determined
        password: "{{ determined_passwords.database }}"
        no_password_changes: true
        login_port: "{{ postgresql_port }}"

    - name: Give it determined_db_password
      postgresql_user:
        name: determined
        password: "{{ determined_db_password }}"
        login_port: "{{ postgresql_port }}"
      when: determined_db_password is truthy

- name: Look for the database
  command:
    argv: "{{ postgresql_psql + [determined_question] }}"
    chdir: /
  vars:
    determined_question: SELECT count(*), current_setting('hba_file') FROM pg_database WHERE datname = 'determined'
  become_user: postgres
  register: determined_database
  check_mode: false
  changed_when: false
  failed_when: determined_database.rc != 0 and not ansible_check_mode
  when: "'version' in postgresql_found"

- name: Create the database
  postgresql_db:
    name: determined
    owner: determined
    # The server's own encoding is ASCII if the host had no locale at its installation.
    encoding: UTF8
    template: template0
    login_port: "{{ postgresql_port }}"
  become_user: postgres
  when: determined_database.stdout | default('') is not match('1')

- import_tasks: login.yml

# Only then, since a line of ours would hide one by which the site lets the user in.
- when: >-
    determined_login.stdout is search('(?i)ident authentication|pg_hba.conf')
    if 'version' in postgresql_found else postgresql_platform.asks_ident | default(false)
  block:
    - name: Let the user log in by password
      lineinfile:
        path: "{{ determined_database.stdout.split('|', 1)[1] if 'stdout' in determined_database else postgresql_data ~ '/pg_hba.conf' }}"
        # This method takes SCRAM passwords too.
        line: host determined determined 127.0.0.1/32 md5
        insertbefore: BOF

    - name: Have PostgreSQL read that
      service:
        name: "{{ postgresql_unit }}"
        state: reloaded

    - include_tasks: login.yml

- when: not ansible_check_mode
  block:
    - name: Say that the site's password is not known
      warn:
        msg: >-
          The database's user determined keeps its password, which is not the one in {{ determined_starting_config }}.
          Put it into {{ determined_site_config }}, or choose one with determined_db_password.
      when: "'password authentication failed' in determined_login.stdout"

    - name: Say that the database is somebody else's
      warn:
        msg: >-
          The database determined keeps its owner, and the user determined cannot make tables in it. Grant it all on the
          database and on its schema public, or keep the user that {{ determined_site_config }} has.
      when: determined_login.stdout == 'f' or 'permission denied' in determined_login.stdout

    - name: Check that PostgreSQL takes the login
      assert:
        that: determined_login.stdout is search('^[tf]$|password authentication failed|permission denied')
        fail_msg: >-
          The user determined cannot log in to its database over TCP. See listen_addresses in postgresql.conf, and try
          'psql -h 127.0.0.1 -p {{ postgresql_port }} -U determined'.
        quiet: true
