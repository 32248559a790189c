container_runtime_platforms:
  Debian:
    # The package of each runtime, in releases or repositories that have one. Every release has Podman.
    packages: {podman: podman, apptainer: apptainer, singularity: singularity-container, enroot: enroot}
    # What Podman needs to run without root, and only recommends.
    podman_helpers: >-
      {{ ['crun', 'uidmap', 'fuse-overlayfs', 'slirp4netns', 'ca-certificates']
         + ([] if cluster_system == 'Ubuntu 22' else ['passt']) }}
    file_pattern: .*\.deb$
    # Succeeds if the index, or the list of what is installed, has the package.
    offered: apt-cache show --no-all-versions --
    # Prints nothing while there is no index.
    indexes: apt-get indextargets
container_runtime_platform: "{{ container_runtime_platforms[ansible_facts.os_family] }}"

container_runtime_names: [podman, apptainer, singularity, enroot]
container_runtime_for_determined: "{{ groups.determined | default([]) | length > 0 }}"
container_runtime_name: >-
  {{ ('podman' if container_runtime_for_determined else '') if container_runtime in ['', none]
     else container_runtime | string | lower | regex_replace('^(none|false)$', '') }}
container_runtime_wanted: "{{ cluster_is_worker and container_runtime_name != '' }}"

container_runtime_named: "{{ [container_runtime_package] | flatten | select | map('string') | list }}"
container_runtime_files: "{{ container_runtime_named | select('match', container_runtime_platform.file_pattern) | list }}"
container_runtime_packages: "{{ container_runtime_named | difference(container_runtime_files) }}"
container_runtime_usual: "{{ container_runtime_platform.packages[container_runtime_name] }}"

# Those of the files that the machine which runs hpcplay has, and where their copies go.
container_runtime_sent: >-
  {% set sent = [] -%}
  {% for file in container_runtime_files if query('first_found', file, errors='ignore') -%}
  {% do sent.append(file) -%}
  {% endfor -%}
  {{ sent }}
container_runtime_copies: /var/cache/hpcplay

# A dry run cannot look into a file that it has not sent.
container_runtime_unsent: "{{ ansible_check_mode and container_runtime_copy is changed }}"

# These two would keep their state in the home, which may be on NFS, and in /run/user, which a job does not have.
container_runtime_is_wrapped: "{{ container_runtime_name in ['podman', 'enroot'] }}"
container_runtime_wrapper: /usr/local/libexec/hpcplay/container-runtime
container_runtime_store: "{{ [container_runtime_base, 'user-containers'] | path_join }}"
# Podman 4 refuses a long path here, so it does not follow container_runtime_base.
container_runtime_run: /var/lib/user-run
