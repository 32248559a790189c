# Fails the host with daemon_problem, and the end of daemon_log and of the journal.

- import_tasks: log.yml

- name: Report the failure of {{ daemon_unit }}
  fail:
    msg: |-
      {{ daemon_unit }} on {{ inventory_hostname }} {{ daemon_problem }}. The end of its log:
      {{ daemon_log_end.stdout }}
