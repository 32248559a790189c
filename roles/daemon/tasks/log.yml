# Sets daemon_log_end.

- name: Read the log of {{ daemon_unit }}
  shell: |
    [ ! -s {{ daemon_log | quote }} ] || tail -v -n 15 {{ daemon_log | quote }}
    echo '==> journal <=='
    journalctl --unit {{ daemon_unit | quote }} --lines 15 --no-pager --output cat
    systemctl show --property LoadState,ActiveState,Result {{ daemon_unit | quote }}
  register: daemon_log_end
  changed_when: false
  failed_when: false
