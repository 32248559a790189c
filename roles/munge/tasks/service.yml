- name: See whether munge started before its key last changed
  shell: newer=$(find {{ munge_key_file }} -cnewer /run/munge/munged.pid) && [ -z "$newer" ] || echo stale
  register: munge_state
  check_mode: false
  changed_when: false

- name: Start munge at boot
  service:
    name: munge
    enabled: true

- name: Run munge with that key
  service:
    name: munge
    state: "{{ 'restarted' if munge_key_made is changed or munge_key_written is changed or munge_state.stdout == 'stale' else 'started' }}"
  register: munge_service
  failed_when: false

- import_role: {name: daemon}
  vars:
    daemon_unit: munge
    daemon_probe: munge --no-input --output /dev/null
    daemon_log: /var/log/munge/munged.log

- import_role: {name: cluster, tasks_from: require_head}

- import_tasks: exchange.yml
  when: not ansible_check_mode
