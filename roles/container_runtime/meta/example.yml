# Lets users run containers in their jobs, with Podman, Apptainer, Singularity or Enroot.
# hpcplay site.yml -i hosts
container_runtime: podman
container_runtime_base: /local
