- import_role: {name: packages}
  vars:
    packages_subject: chrony
    packages_wanted: "{{ time_sync_platform.packages }}"

- name: Create the folder for chrony's settings
  file:
    path: "{{ time_sync_platform.config | dirname }}"
    state: directory
    mode: "0755"

- name: Let the head serve time to the other nodes
  template:
    src: "{{ 'head.conf.j2' if cluster_is_head else 'node.conf.mustache' }}"
    dest: "{{ time_sync_platform.config }}"
    mode: "0644"
  register: time_sync_config

- name: Have chrony read that
  lineinfile:
    path: "{{ time_sync_platform.included_by }}"
    line: include {{ time_sync_platform.config }}
  register: time_sync_include
  when: time_sync_platform.included_by is defined

# Bit 25 is CAP_SYS_TIME.
- name: See whether chrony can run, and has read its configuration
  shell: |
    capabilities=0x$(grep ^CapBnd /proc/self/status | cut -f 2)
    if [ $((capabilities >> 25 & 1)) = 0 ] || systemd-detect-virt --quiet --private-users
    then systemctl is-active --quiet {{ time_sync_platform.unit }} || { echo impossible; exit; }
    fi
    newer=$(find {{ time_sync_files }} -cnewer {{ time_sync_platform.pid_file }}) && [ -z "$newer" ] ||
      { echo stale; exit; }
    find {{ time_sync_platform.pid_file }} -mmin -1 -printf 'just started'
  register: time_sync_state
  check_mode: false
  changed_when: false

- name: Name the nodes that cannot set their clock
  warn:
    msg: >-
      No time synchronisation on {{ time_sync_impossible | nodeset }}:
      a container cannot set the clock, and follows the machine that it runs on.
  vars:
    time_sync_impossible: >-
      {{ cluster_active | map('extract', hostvars)
         | selectattr('time_sync_state.stdout', 'defined') | selectattr('time_sync_state.stdout', 'eq', 'impossible')
         | map(attribute='inventory_hostname') | list }}
  when: time_sync_impossible | length > 0
  run_once: true

- when: time_sync_state.stdout != 'impossible'
  block:
    - name: Run chrony
      service:
        name: "{{ time_sync_platform.unit }}"
        enabled: true
        state: >-
          {{ 'restarted' if time_sync_config is changed or time_sync_include is changed or time_sync_state.stdout == 'stale'
             else 'started' }}
      register: time_sync_service
      failed_when: false

    - import_role: {name: daemon}
      vars:
        daemon_unit: "{{ time_sync_platform.unit }}"
        daemon_probe: chronyc -n tracking
        daemon_log: ""

    # A clock that is still wrong afterwards is reported by the munge check.
    - name: Give the clock time to follow the head's
      command: chronyc -n waitsync 20 1 0 1
      changed_when: false
      failed_when: false
      when:
        - time_sync_service is changed or time_sync_state.stdout == 'just started'
        - not cluster_is_head and not ansible_check_mode
