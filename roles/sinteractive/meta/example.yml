# Installs the command sinteractive, which opens a shell on a worker.
