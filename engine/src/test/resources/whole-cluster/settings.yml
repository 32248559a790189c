# Containers cannot serve NFS, so the shares are binds of a folder that they all have.
cluster_shares:
  - {path: /home, source: /srv/shared/home}
  - {path: /opt, source: /srv/shared/opt}
  - {path: /scratch, source: /srv/shared/scratch}
  - {path: /clusterfs, source: /srv/shared/clusterfs}
cluster_users:
  - {name: alice, uid: 2001, groups: [research], ssh_keys: ["{{ lab_key }}"], account: physics}
  - {name: bob, uid: 2002, groups: [students]}
slurm_accounts:
  - {name: physics, fairshare: 30}
  - {name: teaching, fairshare: 5, group: students}
slurm_qos:
  - {name: short, priority: 10, max_wall: "01:00:00", max_cpus_per_user: 16, max_memory_per_user: 64G}
  - {name: gpu, max_gpus_per_user: 1}
slurm_partitions:
  - {name: batch, default_time: "02:00:00", default_memory_per_cpu: 500M}
  - {name: gpu, nodes: w2, qos: gpu, accounts: [physics], priority: 2}
slurm_conf: {SlurmctldTimeout: 15}
lmod_modulefiles:
  - {name: hello, version: "1.0", setenv: {GREETING: hello}}
cluster_firewall: true
cluster_mpi: true
container_runtime: podman
slurm_restrict_ssh: true
slurm_mail_relay: 198.18.0.11:2525
slurm_mail_domain: example.org
