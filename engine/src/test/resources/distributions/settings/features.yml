cluster_firewall: true
firewall_router: "{{ inventory_hostname == 'head' }}"
slurm_restrict_ssh: true
cluster_mpi: true
cluster_users:
  - {name: alice, uid: 2001}
  - {name: bob, uid: 2002, home: /srv/people/bob}
nvidia_driver: true
nvidia_container_toolkit: true
nvidia_repository_keys: ["{{ inventory_dir }}/../../src/test/resources/distributions/nvidia.asc"]
nvidia_repositories:
  - "{{ 'deb [trusted=yes] file:/var/ubuntu/nvidia ./' if ansible_facts.os_family == 'Debian' else 'file:///srv/shared/repositories/none' }}"
container_runtime: podman
