- name: restart {{ unit }}
  shell: echo restart {{ unit }} >> {{ log }}
- name: reload
  shell: echo reload {{ unit }} >> {{ log }}
