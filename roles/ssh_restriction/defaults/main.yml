# Whether only users with a job on a worker may log in to it. A worker that is also a head or a login node stays open.
slurm_restrict_ssh: false

# Who may always log in, besides root and the account that hpcplay logs in with.
slurm_ssh_admin_groups: "{{ ssh_restriction_platform.admin_groups }}"
slurm_ssh_admin_users: []
