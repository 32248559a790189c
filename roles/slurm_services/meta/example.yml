# Runs slurmctld and slurmd, and goes back to the last good configuration if they reject a new one.
