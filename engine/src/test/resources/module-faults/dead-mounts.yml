# None of this has any business with /home or /scratch.
- hosts: node01
  gather_facts: false
  vars: {ansible_user: root}
  timeout: 60
  tasks:
    - user: {name: daemon, comment: busy}
    - user: {name: service, system: true, home: /var/lib/service, generate_ssh_key: true, ssh_key_type: ed25519}
    - user: {name: service, state: absent, remove: true}
    - group: {name: others}
    - apt: {name: late, state: latest}
    - service: {name: ssh, state: started}
    - mount: {path: /mnt/alive, src: alive, fstype: tmpfs, state: ephemeral}
    - service_facts:
    - package_facts:
