- name: Reboot, and wait until munge runs again
  reboot:
    reboot_timeout: 1200
    test_command: systemctl is-active munge
