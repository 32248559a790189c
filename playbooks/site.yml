# Builds the Slurm cluster, and brings it back in line on every later run:
#   hpcplay site.yml -i hosts             apply
#   hpcplay site.yml -i hosts --dry-run   show what would change
# The role "cluster" comes with hpcplay. It leaves alone the hosts that are in none of its groups.
- name: Build the Slurm cluster
  # An empty inventory must still reach the role's first check, which refuses it.
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  roles:
    - cluster
