- name: Wait until the database takes connections
  wait_for:
    port: 3306
    timeout: 60

- name: Wait until slurmd has logged its start
  wait_for:
    path: /var/log/slurm/slurmd.log
    search_regex: slurmd started
    timeout: 60
