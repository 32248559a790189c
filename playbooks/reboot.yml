# Reboots the workers that need it, a few at a time, each once its jobs have ended:
#   hpcplay reboot.yml -i hosts                                   those with a new kernel or driver
#   hpcplay reboot.yml -i hosts -e reboot_all=true -l node07      this one in any case
- name: Reboot workers
  hosts: "{{ 'all' if groups.all else 'localhost' }}"
  gather_facts: false
  become: true
  roles:
    - node_reboot
