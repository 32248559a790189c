- name: Install the InfiniBand tools
  dnf:
    name: [rdma-core, infiniband-diags]
    install_weak_deps: false

- name: Update all but the kernel and Slurm
  dnf:
    name: "*"
    state: latest
    exclude: [kernel*, slurm*]
