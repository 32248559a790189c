# Before the package, which makes a key of its own that a stored script could not be given.
- name: Make a key on the head, if it has none
  shell: '[ -e {{ munge_key_file }} ] || head -c 768 /dev/urandom | base64 -w 0'
  register: munge_new_key
  check_mode: false
  changed_when: false
  no_log: true
  when: cluster_is_head

- import_role: {name: packages}
  vars:
    packages_subject: munge
    packages_wanted: "{{ munge_platform.packages }}"

- name: Keep munge's folders private
  file:
    path: "{{ item.path }}"
    state: directory
    owner: munge
    group: munge
    mode: "{{ item.mode }}"
  loop:
    - {path: /etc/munge, mode: "0700"}
    - {path: /var/log/munge, mode: "0700"}
    - {path: /var/lib/munge, mode: "0711"}
  loop_control: {label: "{{ item.path }}"}

- import_tasks: key.yml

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
