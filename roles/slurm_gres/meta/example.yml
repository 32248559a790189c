# Tells Slurm of each worker's GPUs, other generic resources and features.
# hpcplay site.yml -i hosts
# Without slurm_gres, a worker gets the GPUs that nvidia-smi finds.
slurm_gres: gpu:ampere:2
slurm_features: [nvme, infiniband]
