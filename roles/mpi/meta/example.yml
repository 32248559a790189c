# Installs Open MPI, and makes plain srun launch its programs.
# hpcplay site.yml -i hosts
cluster_mpi: true
