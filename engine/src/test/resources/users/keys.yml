- hosts: node02
  gather_facts: false
  become: true
  tasks:
    - user: {name: kim}
    - ansible.posix.authorized_key: {user: kim, key: "{{ public_key }}"}
    - name: A folder that only root can write to
      authorized_key: {user: kim, key: "{{ public_key }}", path: /etc/ssh/keys/kim, manage_dir: false}
    - name: A folder that root has made in a home
      authorized_key: {user: lee, key: "{{ public_key }}"}
