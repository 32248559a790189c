mpi_platforms:
  Debian:
    runtime: [openmpi-bin]
    # Slurm before 23.02 loads PMIx by a name that only this package has.
    runtime_for_old_slurm: [libpmix-dev]
    compilers: [libopenmpi-dev, gcc, libc6-dev]
    rdma: [rdma-core, ibverbs-providers]
    settings: /etc/openmpi/openmpi-mca-params.conf
    turns_ucx_off: true
  RedHat:
    runtime: [openmpi]
    # OpenHPC's Slurm brings a PMIx of its own.
    runtime_for_old_slurm: "{{ [] if slurm_source == 'openhpc' else ['pmix-devel'] }}"
    compilers: [openmpi-devel, gcc]
    rdma: [rdma-core, libibverbs, ucx-ib]
    settings: /etc/openmpi-{{ ansible_facts.machine }}/openmpi-mca-params.conf
    turns_ucx_off: false
    programs: /usr/lib64/openmpi/bin
    libraries: /usr/lib64/openmpi/lib
  Suse:
    # Slurm's PMIx would otherwise bring pmix-mca-params, which conflicts with this.
    before_slurm: [openmpi4-config]
    runtime: [openmpi4, openmpi4-config]
    runtime_for_old_slurm: []
    compilers: [openmpi4-devel, gcc]
    rdma: [rdma-core, libibverbs]
    settings: /etc/openmpi-mca-params.conf
    turns_ucx_off: false
    programs: /usr/lib64/mpi/gcc/openmpi4/bin
    libraries: /usr/lib64/mpi/gcc/openmpi4/lib64
mpi_platform: "{{ mpi_platforms[ansible_facts.os_family] }}"

mpi_packages: >-
  {{ mpi_platform.runtime
     + (mpi_platform.runtime_for_old_slurm if cluster_node.slurm_version is version('23.02', '<') else [])
     + (mpi_platform.compilers if cluster_is_login or cluster_is_controller else [])
     + (mpi_platform.rdma if mpi_has_infiniband else []) }}

mpi_has_infiniband: "{{ mpi_adapters.stdout != '' }}"

# The subnet of this node's cluster address. Open MPI would otherwise try every interface, container bridges too.
# It miscalculates the mask of a /32, which clouds give out.
mpi_network: >-
  {{ cluster_node.addresses.all
     | select('match', cluster_plan.addresses[inventory_hostname] | regex_escape ~ '/') | first
     | replace('/32', '/31') }}

# A job would otherwise inherit the small limit on locked memory of the shell that submitted it.
# Slurm does not take this key together with PropagateResourceLimits.
mpi_slurm_conf: >-
  {{ {} if not cluster_mpi | bool
     else {'MpiDefault': 'pmix'} if 'propagateresourcelimits' in job_hooks_site_keys
     else {'MpiDefault': 'pmix', 'PropagateResourceLimitsExcept': 'MEMLOCK'} }}
