- name: Have SELinux log what it would deny
  selinux:
    state: permissive
    policy: targeted
  register: mode

- name: Say if that takes a reboot
  warn:
    msg: "{{ inventory_hostname }} needs a reboot for SELinux."
  when: mode.reboot_required
