# Fails the host with daemon_problem, and the end of daemon_log and of the journal.

- name: Read the log of {{ daemon_unit }}
  shell: |
    [ ! -s {{ daemon_log | quote }} ] || tail -v -n 15 {{ daemon_log | quote }}
    echo '==> journal <=='
    journalctl --unit {{ daemon_unit | quote }} --lines 15 --no-pager --output cat
    systemctl show --property LoadState,ActiveState,Result {{ daemon_unit | quote }}
  register: daemon_log_end
  changed_when: false
  failed_when: false

- name: Report the failure of {{ daemon_unit }}
  fail:
    msg: |-
      {{ daemon_unit }} on {{ inventory_hostname }} {{ daemon_problem }}. The end of its log:
      {{ daemon_log_end.stdout }}
