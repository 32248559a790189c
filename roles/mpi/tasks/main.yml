# An adapter whose driver is not loaded yet shows only by its PCI class.
- name: Look for InfiniBand
  shell: |
    ls /sys/class/infiniband 2>/dev/null
    grep -ls -e ^0x0207 -e ^0x0c06 /sys/bus/pci/devices/*/class
    exit 0
  register: mpi_adapters
  check_mode: false
  changed_when: false

- import_role: {name: packages}
  vars:
    packages_subject: Open MPI
    packages_wanted: "{{ mpi_packages }}"
    packages_recommended: false

- name: Choose Open MPI's networks
  blockinfile:
    path: "{{ mpi_platform.settings }}"
    marker: "# {mark} hpcplay, which undoes changes in this block. Lines below it win."
    block: |
      btl_tcp_if_include = {{ mpi_network }}
      oob_tcp_if_include = {{ mpi_network }}
      {% if mpi_has_infiniband and mpi_platform.turns_ucx_off %}
      # The lines above this block turn off UCX, through which Open MPI uses InfiniBand.
      # Naming UCX here would leave no fallback, so this excludes something that is off anyway.
      pml = ^v
      osc = ^pt2pt
      {% endif %}

- include_tasks: search_paths.yml
  when: mpi_platform.programs is defined

- include_tasks: locked_memory.yml
  when: cluster_is_worker
