- name: Collect each worker's log, as logs/HOST.log
  fetch:
    src: /var/log/slurm/slurmd.log
    dest: logs/{{ inventory_hostname }}.log
    flat: true
