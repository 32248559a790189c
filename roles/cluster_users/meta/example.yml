# Gives the users and groups the same ids on every node, with their homes and SSH keys.
# hpcplay site.yml -i hosts
cluster_groups:
  - {name: students, gid: 3001}
cluster_users:
  - {name: alice, uid: 2001, ssh_keys: ["{{ lookup('file', inventory_dir ~ '/keys/alice.pub') }}"]}
  - {name: bob, uid: 2002, groups: [students]}
