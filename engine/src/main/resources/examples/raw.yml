- name: Send text to the login shell, as ssh would
  raw: cat /proc/loadavg
  register: load
  changed_when: false

- name: Show the answer
  debug:
    msg: "The load is {{ load.stdout.split() | first }}"
