# The description names the driver's files by version, so it is made anew at every boot.

- name: Install the unit that describes the GPUs to container runtimes
  copy:
    src: cdi.service
    dest: /etc/systemd/system/{{ nvidia_cdi_unit }}.service
    mode: "0644"
  register: nvidia_cdi_written

- name: See whether systemd has read it
  command: systemctl show --value --property NeedDaemonReload {{ nvidia_cdi_unit }}
  register: nvidia_cdi_unread
  check_mode: false
  changed_when: false

- name: Describe the GPUs at boot, and now if the driver works
  systemd:
    name: "{{ nvidia_cdi_unit }}"
    enabled: true
    state: "{{ 'started' if cluster_gpus.working else omit }}"
    daemon_reload: "{{ nvidia_cdi_written is changed or nvidia_cdi_unread.stdout == 'yes' }}"
