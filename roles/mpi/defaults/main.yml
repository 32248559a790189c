# Whether to install Open MPI, and make plain srun launch its programs.
cluster_mpi: false
