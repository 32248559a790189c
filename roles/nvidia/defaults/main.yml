# These act only on workers that have an NVIDIA card, and may differ between them.

# Whether to install the driver and turn nouveau off. A driver that is already in use is kept.
nvidia_driver: false

# The driver's packages. If empty: the distribution's driver without its graphics, and the kernel's headers.
nvidia_driver_packages: []

# Whether to add the components that hold the driver, such as non-free, to the distribution's own sources.
nvidia_enable_components: true

# Whether to install the container toolkit, and describe the GPUs to Podman.
nvidia_container_toolkit: false
nvidia_container_toolkit_packages: [nvidia-container-toolkit]

# Further package sources, as lines of sources.list. The toolkit needs one, since Debian does not have it.
nvidia_repositories: []

# Their signing keys, as files on the control machine. Each goes to /etc/apt/keyrings, for signed-by= to name.
nvidia_repository_keys: []
