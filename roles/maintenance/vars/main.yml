maintenance_batch_size: >-
  {{ (groups.workers | length * maintenance_batch[:-1] | int + 99) // 100 if '%' in maintenance_batch | string
     else maintenance_batch | int }}

# The Slurm names of the workers among maintenance_hosts.
maintenance_nodes: >-
  {{ maintenance_hosts | select('in', groups.workers) | map('extract', hostvars, ['ansible_facts', 'hostname']) | list }}

maintenance_patience: "{{ slurm_wait_seconds | default(60) | int }}"
maintenance_own_boot: "{{ lookup('pipe', 'cat /proc/sys/kernel/random/boot_id') }}"
