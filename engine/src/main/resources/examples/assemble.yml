- name: Join the parts of the login message, in the order of their names
  assemble:
    src: /etc/site/motd.d
    dest: /etc/motd
    regexp: '\.txt$'
    mode: "0644"
