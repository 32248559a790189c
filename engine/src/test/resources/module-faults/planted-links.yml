# mallory has links to /etc/guarded.
- hosts: node01
  gather_facts: false
  become: true
  tasks:
    - import_role: {name: job_tmp}
    - copy: {src: ../../../../../roles/shared_storage/files/hpcplay-shares, dest: /run/hpcplay-shares}
    - ignore_errors: true
      block:
        - user: {name: mallory, generate_ssh_key: true, ssh_key_type: ed25519}
        - user: {name: victim, home: /home/mallory/.ssh/victim}
        - cluster_homes: {homes: [{name: victim, uid: 5001, gid: 5001, path: /home/mallory/.ssh/victim, create: true, keys: []}]}
        - mount: {path: /home/mallory/.ssh, src: cover, fstype: tmpfs, state: ephemeral}
        - shell: echo key | bash /run/hpcplay-shares admit /home/mallory "$(id -u mallory)" "$(id -g mallory)"
