# Finds out what Slurm the nodes have already, and keeps an empty controller from killing their jobs.
# hpcplay site.yml -i hosts -e slurm_start_without_state=true
