# Keeps the controller's saved jobs in slurm_state_dir, and moves them when that changes.
