# Waits until daemon_probe, a shell command, shows that the unit daemon_unit works. That a unit started proves little.
# It asks daemon_attempts times, half a second apart.

- name: Wait for {{ daemon_unit }}
  shell: |
    for attempt in $(seq {{ daemon_attempts | default(20) }}); do
      systemctl is-active --quiet {{ daemon_unit | quote }} || exit 1
      timeout 5 {{ daemon_probe }} && exit 0
      sleep 0.5
    done
    exit 1
  register: daemon_answer
  changed_when: false
  failed_when: false
  when: not ansible_check_mode

- import_tasks: fail.yml
  vars:
    daemon_problem: does not start
  when: not ansible_check_mode and daemon_answer.rc != 0
