- name: Keep apt's timer from starting under jobs
  systemd:
    name: apt-daily.timer
    state: stopped
    masked: true
