- name: Give the switch's ports time to come up
  pause:
    seconds: 5
