- name: Let sshd take many logins at once
  lineinfile:
    path: /etc/ssh/sshd_config
    regexp: '^#?MaxStartups '
    line: MaxStartups 100:30:200
    validate: /usr/sbin/sshd -t -f %s
