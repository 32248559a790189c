- name: Wait for a node that has just been switched on
  wait_for_connection:
    sleep: 10
    timeout: 900
