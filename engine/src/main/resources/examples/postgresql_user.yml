- name: Create a role for the reporting tool
  postgresql_user:
    name: reports
    password: "{{ reports_password }}"
    conn_limit: 10
  become: true
  become_user: postgres
