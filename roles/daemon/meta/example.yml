# Starts a daemon, waits until it works, and shows its log if it does not.
