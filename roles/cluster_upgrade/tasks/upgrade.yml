- include_tasks: slurm.yml
  when: cluster_upgrade_moves_slurm

- include_tasks: determined.yml
  when: cluster_is_determined and 'master' in determined_found

- include_tasks: packages.yml
  when: cluster_upgrade_updates | length > 0 and not cluster_upgrade_needs_drain

- include_role: {name: node_reboot, tasks_from: rolling}
  vars:
    node_reboot_also: "{{ ['its kernel or a driver has an update'] if cluster_upgrade_needs_drain else [] }}"
  when: cluster_is_worker and upgrade_system | bool

- name: Name the servers that need a reboot
  warn:
    msg: "{{ inventory_hostname }} got a new kernel or driver, and needs a reboot. hpcplay reboots only workers."
  when: not cluster_is_worker and cluster_upgrade_updates | select('search', upgrade_drain_for) | list | length > 0
