# Writes monitoring_files, and runs monitoring_unit on them until it answers at monitoring_listener, as ADDRESS/PORT.

- name: Create the folder for the settings of {{ monitoring_unit }}
  file:
    path: /etc/systemd/system/{{ monitoring_unit }}.service.d
    state: directory
    mode: "0755"

- name: Configure {{ monitoring_unit }}
  template:
    src: "{{ item.src }}"
    dest: "{{ item.dest }}"
    mode: "0644"
    validate: "{{ item.validate | default(omit) }}"
  loop: "{{ monitoring_unit_files }}"
  loop_control: {label: "{{ item.dest }}"}
  register: monitoring_written

- name: Look for files that have changed since the start of {{ monitoring_unit }}
  command:
    argv: "{{ ['find'] + monitoring_unit_files | map(attribute='dest') | list + ['-cnewer', '/run/hpcplay-' ~ monitoring_unit] }}"
  register: monitoring_unread
  check_mode: false
  changed_when: false
  failed_when: false

- name: Run {{ monitoring_unit }}
  systemd:
    name: "{{ monitoring_unit }}"
    enabled: true
    state: "{{ 'restarted' if monitoring_stale else 'started' }}"
    daemon_reload: "{{ monitoring_stale }}"
  vars:
    monitoring_stale: "{{ monitoring_written is changed or monitoring_unread.rc != 0 or monitoring_unread.stdout != '' }}"
  failed_when: false

- import_role: {name: daemon}
  vars:
    daemon_unit: "{{ monitoring_unit }}"
    daemon_probe: "{{ 'bash -c ' ~ ('</dev/tcp/' ~ monitoring_listener) | quote if monitoring_listener else 'true' }}"
    daemon_log: ""
