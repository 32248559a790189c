# Runs Slurm's accounting daemon, on the host in the group "accounting".
# hpcplay site.yml -i hosts
slurmdbd_conf:
  PurgeStepAfter: 12month
  PurgeJobAfter: 36month
