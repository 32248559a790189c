- name: Install sinteractive
  copy:
    src: sinteractive
    dest: /usr/local/bin/sinteractive
    owner: root
    group: root
    mode: "0755"
