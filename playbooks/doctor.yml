# Names the faults of a Slurm cluster, each with its cause and fix, and changes nothing:
#   hpcplay doctor.yml -i hosts      exits with 2 if there is any
# hpcplay need not have built the cluster. The inventory needs the groups "head" and "workers".
- name: Examine the cluster
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  roles:
    - doctor
