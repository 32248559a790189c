- name: Start a unit whose file has just been written
  systemd_service:
    name: node-report
    daemon_reload: true
    state: restarted
    enabled: true
