- name: Let all users trust the login node's key
  known_hosts:
    name: login1
    key: login1 {{ lookup('file', 'keys/login1.pub') }}
    path: /etc/ssh/ssh_known_hosts
