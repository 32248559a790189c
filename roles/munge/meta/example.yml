# Gives all nodes one munge key, and runs the daemon.
