# Determined's own order: the launcher, and then the master.

- notify: Restart the launcher
  block:
    - include_role: {name: determined, tasks_from: supplied}
      loop: "{{ determined_supplied.launcher }}"
      loop_control: {loop_var: determined_package}
      vars: {determined_upgrades: "{{ determined_supplied.launcher }}"}

- meta: flush_handlers

- notify: Restart Determined's master
  block:
    - include_role: {name: determined, tasks_from: supplied}
      loop: "{{ determined_supplied.master }}"
      loop_control: {loop_var: determined_package}
      vars: {determined_upgrades: "{{ determined_supplied.master }}"}

- meta: flush_handlers
