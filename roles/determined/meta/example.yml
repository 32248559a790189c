# Makes the cluster ready for Determined, with the host in the group "determined" as its admin node.
# hpcplay site.yml -i hosts
determined_sudo_users: "%users"
determined_open_to: 10.20.0.0/16
determined_checkpoint_dir: /scratch/ml/checkpoints
