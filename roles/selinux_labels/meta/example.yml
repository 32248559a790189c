# Turns on the SELinux booleans, and keeps the file labels, that another role needs.
