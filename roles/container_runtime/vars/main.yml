container_runtime_platforms:
  Debian:
    # The package of each runtime, in releases or repositories that have one.
    packages: {podman: podman, apptainer: apptainer, singularity: singularity-container, enroot: enroot}
    # The runtimes that are sure to be there once the role "repositories" has run.
    certain: [podman]
    # What Podman needs to run without root, and only recommends.
    podman_helpers: >-
      {{ ['crun', 'uidmap', 'fuse-overlayfs', 'slirp4netns', 'ca-certificates']
         + ([] if cluster_system == 'Ubuntu 22' else ['passt']) }}
    recommended: false
    # Only crun can run a container without a cgroup of its own.
    crun: default
    name_pattern: '[a-z0-9][a-z0-9.+-]+\Z'
    # Prints a line "Version: ..." if the index, or the list of what is installed, has the package.
    describe: "{{ packages_apt_show }} --"
    # Prints nothing while there is no index that would list every package.
    indexes: "{{ packages_apt_indexes }}"
  RedHat:
    packages: {podman: podman, apptainer: apptainer, singularity: singularity-ce, enroot: enroot}
    certain: [podman, apptainer, singularity]
    # Of those, the ones whose setuid part is a package of its own.
    split_setuid: [apptainer]
    podman_helpers: [crun, fuse-overlayfs, slirp4netns]
    # Podman's helpers differ between minor releases.
    recommended: true
    # RHEL 8 would take runc.
    crun: named
    name_pattern: '\w[\w.+-]+\Z'
    describe: dnf --quiet --cacheonly repoquery --latest-limit 1 --info
    indexes: "true"
  Suse:
    packages: {podman: podman, apptainer: apptainer, singularity: singularity, enroot: enroot}
    certain: "{{ ['podman'] + (['apptainer'] if ansible_facts.distribution_version is version('15.5', '>=') else []) }}"
    podman_helpers: [fuse-overlayfs, slirp4netns]
    recommended: true
    crun: absent
    name_pattern: '\w[\w.+-]+\Z'
    describe: zypper --quiet --no-refresh info
    indexes: "true"
container_runtime_platform: "{{ container_runtime_platforms[ansible_facts.os_family] }}"

container_runtime_names: [podman, apptainer, singularity, enroot]
# Tests set this, to prepare workers without an admin node.
container_runtime_for_determined: "{{ cluster_has_determined }}"
container_runtime_name: >-
  {{ ('podman' if container_runtime_for_determined else '') if container_runtime in ['', none]
     else container_runtime | string | lower | regex_replace('^(none|false)$', '') }}
container_runtime_wanted: "{{ cluster_is_worker and container_runtime_name != '' }}"

container_runtime_named: "{{ [container_runtime_package] | flatten | select | map('string') | list }}"
container_runtime_files: "{{ container_runtime_named | select('match', '.*[.](deb|rpm)$') | list }}"
container_runtime_packages: "{{ container_runtime_named | difference(container_runtime_files) }}"
container_runtime_usual: "{{ container_runtime_platform.packages[container_runtime_name] }}"

# Determined's containers run sshd, which fails without the setuid part of these two.
container_runtime_needs_setuid: "{{ container_runtime_for_determined and container_runtime_name in ['apptainer', 'singularity'] }}"
container_runtime_setuid_package: "{{ container_runtime_usual }}-suid"
container_runtime_adds_setuid: >-
  {{ container_runtime_needs_setuid and not container_runtime_named
     and ('setuid' in container_runtime_source.stdout_lines
          or container_runtime_name in container_runtime_platform.split_setuid | default([])
             and 'present' not in container_runtime_source.stdout_lines) }}

container_runtime_version_command: "{{ container_runtime_name }} {{ 'version' if container_runtime_name == 'enroot' else '--version' }}"

# Those of the files that the machine which runs hpcplay has.
container_runtime_sent: >-
  {% set sent = [] -%}
  {% for file in container_runtime_files if query('first_found', file, errors='ignore') -%}
  {% do sent.append(file) -%}
  {% endfor -%}
  {{ sent }}

# These two would keep their state in the home, which may be on NFS, and in /run/user, which a job does not have.
container_runtime_is_wrapped: "{{ container_runtime_name in ['podman', 'enroot'] }}"
container_runtime_wrapper: /usr/local/libexec/hpcplay/container-runtime
container_runtime_store: "{{ [container_runtime_base, 'user-containers'] | path_join }}"
# Podman 4 refuses a long path here, so it does not follow container_runtime_base.
container_runtime_run: /var/lib/user-run

# Determined's launcher may not have the wrapper on its PATH, so there the task prolog calls it under its own name.
container_runtime_has_hook: "{{ container_runtime_for_determined and container_runtime_wanted and container_runtime_is_wrapped }}"
# The kernel cannot stack one overlay's writable layer on another.
container_runtime_driver: "{{ 'vfs' if 'on-overlay' in container_runtime_machine.stdout_lines else 'overlay' }}"
container_runtime_mark: "# hpcplay"
