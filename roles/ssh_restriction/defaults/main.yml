# Whether only users with a job on a worker may log in to it. A worker that is also a head or a login node stays open.
slurm_restrict_ssh: false

# Who may always log in, besides root and the account that hpcplay logs in with.
# The groups are by default sudo on Debian and Ubuntu, wheel on RHEL, and none on SLES.
slurm_ssh_admin_groups: "{{ ssh_restriction_platform.admin_groups }}"
slurm_ssh_admin_users: []
