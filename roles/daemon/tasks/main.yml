# Waits until daemon_probe, a shell command, shows that the unit daemon_unit works. That a unit started proves little.
# It asks daemon_attempts times, half a second apart. A run that was cut short may have left the unit starting.

- import_tasks: wait.yml

- import_tasks: fail.yml
  vars:
    daemon_problem: does not start
  when: not ansible_check_mode and daemon_answer.rc != 0
