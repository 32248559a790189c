# Backs the cluster up, and then upgrades Slurm, Determined and the other packages while jobs run:
#   hpcplay upgrade.yml -i hosts --dry-run                           show what would move
#   hpcplay upgrade.yml -i hosts                                     to what the repositories prefer
#   hpcplay upgrade.yml -i hosts -e upgrade_slurm_version=23.11      to this release of Slurm
# A worker that gets a new kernel or driver is drained first, and rebooted.
- name: Upgrade the cluster
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  roles:
    - cluster_upgrade
