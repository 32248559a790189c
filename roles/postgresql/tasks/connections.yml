- name: Count PostgreSQL's connections
  command:
    argv: "{{ postgresql_psql + [postgresql_question] }}"
    chdir: /
  vars:
    postgresql_question: >-
      SELECT current_setting('max_connections'), count(*) - 1,
             coalesce((SELECT setting FROM pg_file_settings WHERE name = 'max_connections' ORDER BY seqno DESC LIMIT 1), '0')
      FROM pg_stat_activity WHERE backend_type = 'client backend'
  become_user: postgres
  register: postgresql_answer
  check_mode: false
  changed_when: false
  # A dry run has not started it.
  failed_when: postgresql_answer.rc != 0 and not ansible_check_mode

- when: postgresql_answer.rc == 0 and postgresql_count.allowed < postgresql_connections | int
  vars:
    postgresql_count: "{{ dict(['allowed', 'open', 'written'] | zip(postgresql_answer.stdout.split('|') | map('int'))) }}"
  block:
    - name: Allow more connections
      command:
        argv: "{{ postgresql_psql + ['ALTER SYSTEM SET max_connections = %d' | format(postgresql_connections | int)] }}"
        chdir: /
      become_user: postgres
      when: postgresql_count.written < postgresql_connections | int

    - name: Restart PostgreSQL, which nobody uses
      service:
        name: "{{ postgresql_unit }}"
        state: restarted
      when: postgresql_count.open == 0

    - import_tasks: wait.yml

    - name: Say that PostgreSQL needs a restart
      warn:
        msg: >-
          PostgreSQL on {{ inventory_hostname }} is in use, so it keeps its {{ postgresql_count.allowed }} connections
          until 'systemctl restart {{ postgresql_unit }}'.
      when: postgresql_count.open > 0
