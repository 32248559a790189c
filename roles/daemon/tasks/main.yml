# Waits until daemon_probe, a shell command, shows that the unit daemon_unit works. That a unit started proves little.
# It asks daemon_attempts times, half a second apart. A run that was cut short may have left the unit starting.

- name: Wait for {{ daemon_unit }}
  shell: |
    for attempt in $(seq {{ daemon_attempts | default(20) }}); do
      case $(systemctl is-active {{ daemon_unit | quote }}) in
        active) timeout 5 {{ daemon_probe }} && exit 0 ;;
        activating | reloading) ;;
        *) exit 1 ;;
      esac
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
