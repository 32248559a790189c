- name: Keep other runs out until this one ends
  run_lock:
    path: /root/maintenance.lock
