# Ends a run by checking that the workers are in service and run an ordinary user's job.
# hpcplay site.yml -i hosts
slurm_test_user: alice
slurm_wait_seconds: 180
