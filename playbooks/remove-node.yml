# Drains nodes, waits for their jobs, takes their munge key away, and then runs site.yml's steps without them:
#   hpcplay remove-node.yml -i hosts -e node=node07
# "node" is an inventory pattern. Delete the hosts from the inventory afterwards.
- name: Remove nodes
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  roles:
    - node_removal
