- name: Find core dumps that are over a week old
  find:
    paths: /var/crash
    patterns: core.*
    age: 7d
  register: dumps

- name: Remove them
  file:
    path: "{{ item }}"
    state: absent
  loop: "{{ dumps.files | map(attribute='path') | list }}"
