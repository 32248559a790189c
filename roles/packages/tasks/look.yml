# After this, packages_missing tells whether any of packages_wanted is.

- name: Look for {{ packages_subject }}
  command:
    argv: "{{ packages_platform.query + packages_wanted }}"
    expand_argument_vars: false
  register: packages_found
  check_mode: false
  changed_when: false
  failed_when: false
