- name: Refresh the package index
  package:
    name: []
    update_cache: true
    lock_timeout: "{{ packages_lock_seconds }}"
  changed_when: false
  when: not ansible_check_mode
