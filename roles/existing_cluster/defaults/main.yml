# Whether a head without saved jobs may start a controller for workers that have had one. That kills their jobs.
# Give it with -e, for one run.
slurm_start_without_state: false
