# Workers with an NVIDIA card get the driver, and reboot for it if they run no job.
# hpcplay then finds the GPUs and their types, so that --gres=gpu:ampere:1 works.
nvidia_driver: true
cluster_reboot: true

container_runtime: podman

# GPUs inside containers need NVIDIA's toolkit, from a repository that you name. See docs/gpus.md.
# nvidia_container_toolkit: true
