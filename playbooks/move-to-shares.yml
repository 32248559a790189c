# Moves the data that mounting the cluster's shares would hide to those shares, and mounts them:
#   hpcplay move-to-shares.yml -i hosts --dry-run   name what would move, and any conflict
#   hpcplay move-to-shares.yml -i hosts             move it
# Each node keeps its originals, under another name.
- name: Move local data to the shares
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  vars:
    shared_storage_moving: true
  roles:
    - cluster
