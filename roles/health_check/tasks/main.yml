- name: Tell the health check what to watch
  template:
    src: health-check.conf.j2
    dest: "{{ health_check_program }}.conf"
    owner: root
    group: root
    mode: "0644"

- name: Install the health check
  copy:
    src: health-check
    dest: "{{ health_check_program }}"
    owner: root
    group: root
    mode: "0755"
