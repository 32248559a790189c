# The verdict on each node that needs a reboot.
kernel_arguments_gates: >-
  {{ cluster_active | map('extract', hostvars, 'kernel_arguments_gate') | selectattr('open', 'defined') | list }}
