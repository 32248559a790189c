# It prints what is still wrong. Mounts and daemons may come some time after sshd.
- name: Check the node's health
  shell: |
    systemctl is-active --quiet slurmd && timeout 10 scontrol show slurmd >/dev/null || echo 'slurmd does not run'
    [ ! -x /etc/slurm/health-check ] || /etc/slurm/health-check | head -n 1 | grep -vx healthy
    exit 0
  register: node_reboot_health
  changed_when: false
  until: node_reboot_health.stdout == '' or node_reboot_health.attempts | default(1) * 2 > maintenance_patience
  retries: "{{ maintenance_patience + 1 }}"
  delay: 2

- name: Stop at a node that has not come back
  fail:
    msg: >-
      {{ inventory_hostname }} is up, but {{ node_reboot_health.stdout_lines | join(', and ') }}. Its batch stays drained, and
      no further node is rebooted. Mend it and run again, or drain it with a reason of your own to pass it over.
  when: node_reboot_health.stdout != ''
