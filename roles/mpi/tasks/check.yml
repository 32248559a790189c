- name: Say if the site's settings take locked memory from MPI jobs
  warn:
    msg: >-
      With the PropagateResourceLimits or PropagateResourceLimitsExcept of slurm_conf, jobs inherit the limit on locked
      memory of the shell that submits them, which is too small for InfiniBand. Keep MEMLOCK from being propagated.
  vars:
    mpi_limits: "{{ dict(cluster_plan.settings | map('lower') | zip(cluster_plan.settings.values() | map('upper'))) }}"
  when:
    - cluster_mpi | bool
    - mpi_limits.propagateresourcelimitsexcept | default('') is not search('MEMLOCK|ALL')
    - mpi_limits.propagateresourcelimits | default('ALL') is search('MEMLOCK|ALL')
  run_once: true
