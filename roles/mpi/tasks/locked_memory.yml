# Jobs inherit slurmd's limit. RDMA needs there to be none.

- name: Create the folder for slurmd's settings
  file:
    path: /etc/systemd/system/slurmd.service.d
    state: directory
    mode: "0755"

- name: Let slurmd lock any amount of memory
  copy:
    content: |
      # Written by hpcplay, for cluster_mpi.
      [Service]
      LimitMEMLOCK=infinity
    dest: /etc/systemd/system/slurmd.service.d/mpi.conf
    mode: "0644"

- name: See whether the running slurmd may
  shell: |
    [ "$(systemctl show --value --property NeedDaemonReload slurmd)" != yes ] || echo stale
    pid=$(systemctl show --value --property MainPID slurmd)
    if ! (ulimit -l unlimited) 2>/dev/null; then
      echo impossible
    elif [ "${pid:-0}" != 0 ] && ! grep -q '^Max locked memory  *unlimited' "/proc/$pid/limits"; then
      echo limited
    fi
  register: mpi_locked_memory
  check_mode: false
  changed_when: false

- name: Have systemd read the setting
  systemd:
    daemon_reload: true
  when: "'stale' in mpi_locked_memory.stdout_lines"

- name: Lift the limit of the running slurmd
  shell: prlimit --memlock=unlimited --pid "$(systemctl show --value --property MainPID slurmd)"
  when: "'limited' in mpi_locked_memory.stdout_lines"

- name: Name the nodes where the limit cannot be lifted
  warn:
    msg: >-
      Locked memory stays limited on {{ mpi_limited | nodeset }}, where not even root may raise the limit,
      as in a container. MPI over TCP does not mind.
  vars:
    mpi_limited: >-
      {{ cluster_active | map('extract', hostvars) | selectattr('mpi_locked_memory.stdout_lines', 'defined')
         | selectattr('mpi_locked_memory.stdout_lines', 'contains', 'impossible')
         | map(attribute='inventory_hostname') | list }}
  when: mpi_limited | length > 0
  run_once: true
