# The ordinary user whose job proves the cluster at the end of each run. It must exist on every node.
slurm_test_user: nobody

# How long to wait for the nodes to report to the controller.
slurm_wait_seconds: 60
