# Sets daemon_answer, whose rc is 0 if the daemon works.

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
