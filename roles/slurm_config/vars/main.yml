# Any client command parses the file; this one needs no controller.
slurm_config_validate: env SLURM_CONF=%s scontrol show hostnames node

slurm_config_left_behind: "{{ cluster_slurm_hosts | difference(ansible_play_hosts) }}"

# The files that this host's daemon was last seen to run on.
slurm_config_last_good: /var/lib/hpcplay/slurm-last-good
