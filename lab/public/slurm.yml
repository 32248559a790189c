- hosts: all
  become: true
  vars:
    slurm_roles: [controller, exec]
    slurm_config: {SlurmctldHost: node01, SlurmdSpoolDir: /var/lib/slurm/slurmd, TaskPlugin: task/none}
    slurm_cgroup_config: {CgroupPlugin: disabled}
    slurm_nodes: [{name: node01, CPUs: 1}]
    slurm_partitions: [{name: batch, Nodes: node01, Default: "YES"}]
  roles: [galaxyproject.slurm]
