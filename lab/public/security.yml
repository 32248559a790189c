- hosts: all
  become: true
  vars:
    security_ssh_permit_root_login: prohibit-password
    security_ssh_allowed_users: [admin, root]
    security_sudoers_passwordless: [admin]
  roles: [geerlingguy.security]
