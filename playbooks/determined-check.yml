# Says whether a cluster is ready for Determined's HPC launcher, under Slurm or PBS, and changes nothing:
#   hpcplay determined-check.yml -i hosts                        print the table; exit 2 if anything fails
#   hpcplay determined-check.yml -i hosts -e report=check.json   also write it as JSON
# The inventory needs the admin node in the group "determined", and the group "workers".
- name: Check the cluster for Determined
  # An empty inventory must still reach the role's first check, which refuses it.
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  roles:
    - determined_check
