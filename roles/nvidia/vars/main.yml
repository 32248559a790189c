nvidia_platforms:
  Debian:
    # By distribution, since each names them in its own way.
    drivers:
      Debian:
        packages: [nvidia-kernel-dkms, nvidia-smi, libcuda1, nvidia-persistenced]
        components: [contrib, non-free, non-free-firmware]
      Ubuntu:
        packages: [nvidia-headless-580-server, nvidia-utils-580-server]
        components: []
    # Those of the running kernel, and the package that follows its flavour through upgrades.
    headers:
      - linux-headers-{{ ansible_facts.kernel }}
      - linux-headers-{{ ansible_facts.kernel | regex_replace('^[0-9.]+(-[0-9]+|[+][^-]+)-', '') }}
    # The distribution's own sources, each with the start of a line that lists components.
    sources:
      /etc/apt/sources.list: deb\s.*\s{{ ansible_facts.distribution_release }}(?:-updates|-security)?(?=\s)
      /etc/apt/sources.list.d/debian.sources: "Components:"
    own_source: /etc/apt/sources.list.d/hpcplay-nvidia.list
    source_pattern: deb( \[[^\]\n]+\])? \w[\w+]*:\S+( \S+)+\Z
    source_form: lines such as 'deb [signed-by=KEY] URL SUITE COMPONENT'
    keys_folder: /etc/apt/keyrings
    key_types: [asc, gpg]
    name_pattern: '[a-z0-9][a-z0-9+.-]+\Z'
    # Fails if the host has a package index that lacks the package.
    offered: '[ -z "$({{ packages_apt_indexes }})" ] || {{ packages_apt_show }}'
    boot_images: initrd.img-*
    rebuild_boot_images: update-initramfs -u -k all
  # On these two, the driver too comes from NVIDIA's repository.
  RedHat:
    driver: {packages: [nvidia-driver-cuda, kmod-nvidia-open-dkms], components: [], stream: open-dkms}
    headers: ["kernel-devel-{{ ansible_facts.kernel }}", kernel-headers]
    own_source: /etc/yum.repos.d/hpcplay-nvidia.repo
    source_pattern: &url \w+:/\S+\Z
    source_form: &urls the URLs of repositories
    keys_folder: /etc/pki/rpm-gpg
    key_types: &armoured [asc, pub]
    name_pattern: &rpm_name '\w[\w+.-]+\Z'
    offered: >-
      offered() { rpm -q "$1" || dnf --quiet --cacheonly repoquery --disable-modular-filtering "$1" | grep .; }; offered
    # Not the images for rescue and kdump, which dracut leaves as they are.
    boot_images: initramfs-[1-9]*.{{ ansible_facts.machine }}.img
    rebuild_boot_images: dracut --force --regenerate-all
  Suse:
    driver: {packages: [nvidia-open], components: []}
    headers: ["kernel-{{ ansible_facts.kernel.split('-') | last }}-devel"]
    own_source: /etc/zypp/repos.d/hpcplay-nvidia.repo
    source_pattern: *url
    source_form: *urls
    keys_folder: /etc/pki/rpm-gpg
    key_types: *armoured
    name_pattern: *rpm_name
    offered: zypper --quiet --no-refresh search --match-exact
    boot_images: initrd-[1-9]*-{{ ansible_facts.kernel.split('-') | last }}
    rebuild_boot_images: dracut --force --regenerate-all
nvidia_platform: "{{ nvidia_platforms[ansible_facts.os_family] }}"
nvidia_uses_rpm: "{{ nvidia_platform.driver is defined }}"
nvidia_distribution: >-
  {{ nvidia_platform.driver if nvidia_uses_rpm
     else nvidia_platform.drivers[ansible_facts.distribution] | default({'packages': [], 'components': []}) }}

nvidia_wants_driver: "{{ cluster_gpus.present and nvidia_driver | bool }}"
nvidia_wants_toolkit: "{{ cluster_gpus.present and nvidia_container_toolkit | bool }}"

# A single value stands for a list of one.
nvidia_lists:
  driver: "{{ [nvidia_driver_packages] | flatten | select | list }}"
  toolkit: "{{ [nvidia_container_toolkit_packages] | flatten | select | list }}"
  sources: "{{ [nvidia_repositories] | flatten | select | map('trim') | list }}"
  key_files: "{{ [nvidia_repository_keys] | flatten | select | list }}"

nvidia_stream: "{{ nvidia_driver_stream or ('' if nvidia_lists.driver else nvidia_distribution.stream | default('')) }}"

# The packages that only NVIDIA's repository has.
nvidia_own_packages: >-
  {{ (nvidia_lists.toolkit if nvidia_wants_toolkit else [])
     + (nvidia_distribution.packages
        if nvidia_uses_rpm and nvidia_wants_driver and not cluster_gpus.in_use and not nvidia_lists.driver else []) }}

nvidia_blacklist: /etc/modprobe.d/hpcplay-nouveau.conf
nvidia_cdi_unit: hpcplay-nvidia-cdi
