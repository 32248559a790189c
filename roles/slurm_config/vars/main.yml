# Any client command parses the file; this one needs no controller.
slurm_config_validate: env SLURM_CONF=%s scontrol show hostnames node
