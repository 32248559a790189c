node_reboot_purpose: rebooting
node_reboot_is_here: "{{ node_reboot_signs.stdout_lines[0] == maintenance_own_boot }}"
node_reboot_causes: "{{ node_reboot_signs.stdout_lines[1:] + node_reboot_also | default([]) }}"
