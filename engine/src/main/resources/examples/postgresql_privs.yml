- name: Let the analysts read every table
  postgresql_privs:
    login_db: metrics
    roles: analysts
    privs: SELECT
    objs: ALL_IN_SCHEMA
  become: true
  become_user: postgres
