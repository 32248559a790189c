# Paths that must be mounted, besides those in a host's /etc/fstab and those that its health check watches.
doctor_mounts: []
