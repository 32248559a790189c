# All three may differ between workers.

# What users run containers with in their jobs: podman, apptainer, singularity or enroot; or none.
# If empty: Podman where the group "determined" has a host, and otherwise none.
container_runtime: ""

# What to install in place of the distribution's package: a package's name, or the path of a .deb or .rpm file on the
# machine that runs hpcplay or else on the worker. A list is installed in order.
container_runtime_package: []

# A folder on a local disk. Podman and Enroot keep each user's images and containers in its sub-folder user-containers.
container_runtime_base: /var/lib
