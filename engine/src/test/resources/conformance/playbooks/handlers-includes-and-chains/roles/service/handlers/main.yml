- name: reload
  shell: echo role-reload >> {{ log }}
- name: shared
  shell: echo role-shared >> {{ log }}
