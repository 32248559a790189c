# Keeps Slurm's accounts and qualities of service, given a host in the group "accounting".
# hpcplay site.yml -i hosts
slurm_qos:
  - {name: normal, max_wall: "7-00:00:00"}
  - {name: quick, priority: 10, max_wall: "01:00:00", max_cpus_per_user: 64}
slurm_accounts:
  - {name: physics, fairshare: 30}
  - {name: teaching, fairshare: 5, group: students, qos: [quick]}
