nvidia_platforms:
  Debian:
    # By distribution, since each names them in its own way.
    drivers:
      Debian:
        packages: [nvidia-kernel-dkms, nvidia-smi, libcuda1, nvidia-persistenced]
        components: [contrib, non-free, non-free-firmware]
    # Those of the running kernel, and the package that follows its flavour through upgrades.
    headers:
      - linux-headers-{{ ansible_facts.kernel }}
      - linux-headers-{{ ansible_facts.kernel | regex_replace('^[0-9.]+(-[0-9]+|[+][^-]+)-', '') }}
    # The distribution's own sources, each with the start of a line that lists components.
    sources:
      /etc/apt/sources.list: deb\s.*\s{{ ansible_facts.distribution_release }}(?:-updates|-security)?(?=\s)
      /etc/apt/sources.list.d/debian.sources: "Components:"
    own_source: /etc/apt/sources.list.d/hpcplay-nvidia.list
    source_pattern: deb( \[[^\]\n]+\])? \w[\w+]*:\S+( \S+)+$
    keys_folder: /etc/apt/keyrings
    # Fails if the host has a package index that lacks the package.
    offered: '[ -z "$(apt-get indextargets)" ] || apt-cache show'
    boot_images: initrd.img-*
    rebuild_boot_images: update-initramfs -u -k all
nvidia_platform: "{{ nvidia_platforms[ansible_facts.os_family] }}"
nvidia_distribution: "{{ nvidia_platform.drivers[ansible_facts.distribution] | default({'packages': [], 'components': []}) }}"

nvidia_wants_driver: "{{ cluster_gpus.present and nvidia_driver | bool }}"
nvidia_wants_toolkit: "{{ cluster_gpus.present and nvidia_container_toolkit | bool }}"

# A single value stands for a list of one.
nvidia_lists:
  driver: "{{ [nvidia_driver_packages] | flatten | select | list }}"
  toolkit: "{{ [nvidia_container_toolkit_packages] | flatten | select | list }}"
  sources: "{{ [nvidia_repositories] | flatten | select | map('trim') | list }}"
  key_files: "{{ [nvidia_repository_keys] | flatten | select | list }}"

nvidia_blacklist: /etc/modprobe.d/hpcplay-nouveau.conf
nvidia_cdi_unit: hpcplay-nvidia-cdi
