# Installs NVIDIA's driver and container toolkit on the workers that have such a card.
# hpcplay site.yml -i hosts
nvidia_driver: true
nvidia_container_toolkit: true
nvidia_repository_keys: ["{{ inventory_dir }}/keys/nvidia.asc"]
nvidia_repositories:
  - deb [signed-by=/etc/apt/keyrings/nvidia.asc] https://mirror.example.org/nvidia/deb/amd64 /
