- name: Open Slurm's ports, now and after a reboot
  firewalld:
    port: 6817-6819/tcp
    state: enabled
    permanent: true
    immediate: true

- name: Trust the cluster's own network
  firewalld:
    source: 10.0.0.0/24
    zone: trusted
    state: enabled
    permanent: true
    immediate: true
