- name: Pull an image before the jobs need it
  podman_image:
    name: registry.example.org/hpc/solver
    tag: "2.1"
