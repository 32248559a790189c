# Checks for another role that a variable names a folder on the node's own disk.
