# The verdict on each node that needs a reboot.
kernel_arguments_gates: >-
  {{ cluster_active | map('extract', hostvars, 'kernel_arguments_gate') | selectattr('open', 'defined') | list }}

# What this node needs a reboot for; empty if it needs none.
kernel_arguments_reboot_for: >-
  {{ 'New kernel arguments' if kernel_arguments_grub.reboot_required | default(false)
     else 'New GPU drivers' if nvidia_wants_driver and cluster_gpus.needs_reboot
     else '' }}
