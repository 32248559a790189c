# Whether each job gets a private directory on each of its nodes, as TMPDIR, which is removed when the job ends.
job_tmp_enabled: true

# A folder on a local disk. The jobs' directories go into its sub-folder slurm-jobs. It may differ between nodes.
job_tmp_base: /var/tmp
