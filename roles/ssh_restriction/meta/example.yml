# Keeps users off the workers on which they have no job.
# hpcplay site.yml -i hosts
slurm_restrict_ssh: true
slurm_ssh_admin_users: [alice]
