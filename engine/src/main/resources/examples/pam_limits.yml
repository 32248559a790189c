- name: Let MPI lock memory for InfiniBand
  pam_limits:
    domain: "*"
    limit_type: "-"
    limit_item: memlock
    value: unlimited
    dest: /etc/security/limits.d/90-mpi.conf
