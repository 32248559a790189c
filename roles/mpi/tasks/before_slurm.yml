- import_role: {name: packages}
  vars:
    packages_subject: Open MPI's settings
    packages_wanted: "{{ mpi_platform.before_slurm }}"
