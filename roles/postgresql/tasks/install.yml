- name: Choose PostgreSQL's version
  command:
    argv: "{{ postgresql_platform.select_version }}"
  when: "'select_version' in postgresql_platform and postgresql_version != '' and postgresql_named == []"

- import_role: {name: packages}
  vars:
    packages_subject: PostgreSQL
    packages_wanted: "{{ postgresql_named or postgresql_platform.packages }}"
    packages_recommended: false

- import_tasks: survey.yml
