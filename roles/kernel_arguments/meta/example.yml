# Sets the kernel arguments that cgroups need, and reboots the workers if cluster_reboot allows it.
