# These may differ between workers.

# A worker's generic resources: an entry, or a list of them. [] gives it none. An entry is one of:
#   auto                    the GPUs that nvidia-smi finds
#   gpu:pascal:2            name, type and count, as in Slurm; GPUs are then /dev/nvidia0 and up
#   {name: gpu, type: pascal, file: "/dev/nvidia[0-1]", count: 2, cores: 0-7}    each key is optional
slurm_gres: auto

# The type of a detected GPU. architecture: such as pascal. model: such as tesla_p100-pcie-16gb.
slurm_gpu_type: architecture

# How long nvidia-smi may take before the driver counts as hung.
slurm_gpu_wait_seconds: 60

# What jobs can ask for with --constraint, besides the worker's architecture.
slurm_features: []
