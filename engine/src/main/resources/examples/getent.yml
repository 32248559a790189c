- name: Look alice up, in the files or the directory
  getent:
    database: passwd
    key: alice

- name: Show her uid
  debug:
    msg: "alice has the uid {{ ansible_facts.getent_passwd.alice[1] }}"
