- name: Look at the munge key
  stat:
    path: /etc/munge/munge.key
    get_checksum: false
  register: key

- name: Check that it is munge's alone
  assert:
    that: key.stat.exists and key.stat.pw_name == 'munge' and not key.stat.roth
