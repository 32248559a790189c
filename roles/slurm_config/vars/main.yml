# Any client command parses the file; this one needs no controller.
slurm_config_validate: env SLURM_CONF=%s scontrol show hostnames node

slurm_config_left_behind: >-
  {{ ['head', 'workers', 'login', 'accounting', 'determined'] | select('in', groups) | map('extract', groups) | flatten
     | unique | difference(ansible_play_hosts) }}
