- name: Run munge, now and at each boot
  service:
    name: munge
    state: started
    enabled: true
