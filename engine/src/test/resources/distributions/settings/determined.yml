determined_podman_package: "{{ 'podman4' if cluster_system == 'Ubuntu 22' else [] }}"
