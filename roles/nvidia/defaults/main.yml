# These act only on workers that have an NVIDIA card, and may differ between them.

# Whether to install the driver and turn nouveau off. A driver that is already in use is kept.
nvidia_driver: false

# The driver's packages. If empty: the distribution's driver, or else NVIDIA's, and the kernel's headers.
nvidia_driver_packages: []

# On RHEL and its rebuilds, the stream of the module nvidia-driver, such as 580-dkms. One that is enabled already stays.
# If empty: open-dkms, or none if nvidia_driver_packages is set.
nvidia_driver_stream: ""

# Whether to add the components that hold the driver, such as non-free, to the distribution's own sources.
nvidia_enable_components: true

# Whether to install the container toolkit, and describe the GPUs to Podman; and its packages.
nvidia_container_toolkit: false
nvidia_container_toolkit_packages: [nvidia-container-toolkit]

# Further package sources, as lines of sources.list, or on RPM systems as URLs. The toolkit needs one, and there
# the driver does too.
nvidia_repositories: []

# Their signing keys, as files on the control machine. Each goes to /etc/apt/keyrings, for signed-by= to name,
# or into RPM's database.
nvidia_repository_keys: []
