# Enables daemon_unit, has it run on the present daemon_config, and waits for it. Comparing that file's age with
# daemon_pid_file's finishes a run that was cut short; daemon_config_written tells a dry run.

- name: See whether {{ daemon_unit }} started before its settings last changed
  shell: newer=$(find {{ daemon_config | quote }} -cnewer {{ daemon_pid_file | quote }}) && [ -z "$newer" ] || echo stale
  register: daemon_age
  check_mode: false
  changed_when: false

- name: Start {{ daemon_unit }} at boot
  service:
    name: "{{ daemon_unit }}"
    enabled: true

- name: Run {{ daemon_unit }} on its settings
  systemd:
    name: "{{ daemon_unit }}"
    state: "{{ 'restarted' if daemon_restarts else 'started' }}"
    daemon_reload: "{{ daemon_restarts }}"
  vars:
    daemon_restarts: "{{ daemon_config_written | bool or daemon_age.stdout == 'stale' }}"
  failed_when: false

- import_tasks: main.yml
