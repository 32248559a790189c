- name: Install tools that show a node's layout
  apt:
    name: [hwloc-nox, numactl]
    install_recommends: false
    cache_valid_time: 3600

- name: Keep updates from starting by themselves under jobs
  apt:
    name: unattended-upgrades
    state: absent
    purge: true
