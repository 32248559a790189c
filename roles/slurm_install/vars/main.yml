# The packages by slurm_source. "versions" has what a release offers, where cluster_systems does not say.
slurm_install_platforms:
  Debian:
    distribution:
      everywhere: [slurm-client]
      head: [slurmctld]
      # slurmd asks systemd for its cgroup over D-Bus.
      workers: [slurmd, dbus]
  RedHat:
    distribution:
      everywhere: [slurm]
      head: [slurm-slurmctld]
      workers: [slurm-slurmd, dbus]
    openhpc:
      everywhere: [slurm-ohpc]
      head: [slurm-slurmctld-ohpc]
      workers: [slurm-slurmd-ohpc, hwloc-ohpc, dbus]
      versions: {"8": 23.11.4, "9": 23.11.10}
  Suse:
    distribution:
      # The clients come only with both daemons, which stay disabled where they have no job.
      everywhere: [slurm, slurm-munge]
      head: []
      workers: [slurm-node, dbus-1]
      versions: {"15.5": 23.02.7, "15.6": 23.02.7, "15.7": 24.11.5}
slurm_install_platform: "{{ slurm_install_platforms[ansible_facts.os_family] }}"
slurm_install_packages: "{{ slurm_install_platform[slurm_source] }}"
slurm_install_own_packages: >-
  {{ slurm_install_packages.everywhere
     + (slurm_install_packages.head if cluster_is_controller else [])
     + (slurm_install_packages.workers if cluster_is_worker else []) }}

# Shell text about the packages in "$@". "installed" prints their versions, and "offered" those of the index, the newest
# first. "candidate" prints the one that an upgrade would bring. "joint" comes between a package and its version.
slurm_install_tools:
  Debian:
    installed: >-
      dpkg-query --show '--showformat=${db:Status-Status} ${Version}\n' -- "$@" 2>/dev/null |
      sed -n '/^not-installed\|^config-files/!s/.* //p'
    offered: apt-cache {{ packages_apt_uncached }} madison "$1" | awk '$NF == "Packages" { print $3 }'
    candidate: >-
      apt-cache {{ packages_apt_uncached }} policy "$1" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p'
    joint: "="
  RedHat:
    installed: "{{ slurm_install_rpm_query }}"
    offered: >-
      logs=$(mktemp -d) && dnf --quiet --cacheonly --setopt="logdir=$logs" --setopt='*.skip_if_unavailable=1'
      repoquery --queryformat '%{version}-%{release}' "$1" | sort -Vr; rm -rf "$logs"
    joint: "-"
  Suse:
    installed: "{{ slurm_install_rpm_query }}"
    offered: >-
      ZYPP_LOGFILE=/dev/null zypper --non-interactive --no-refresh search --details --provides --match-exact "$1" |
      awk -F ' *[|] *' '$3 == "package" && $6 !~ /^[(]/ { print $4 }' | sort -Vr
    joint: "="
slurm_install_tool: "{{ slurm_install_tools[ansible_facts.os_family] }}"
slurm_install_rpm_query: rpm --query --whatprovides --queryformat '%{VERSION}-%{RELEASE}\n' -- "$@" | grep '^[0-9]'
slurm_install_arguments: >-
  export LC_ALL=C; set -- {{ slurm_install_packages | dict2items | rejectattr('key', 'eq', 'versions')
                             | map(attribute='value') | flatten | select('search', 'slurm') | join(' ') }}

# The version of the packages that this node must get. It is empty while there is no cluster yet.
slurm_install_version: >-
  {{ '' if slurm_allow_other_version | bool else existing_cluster_here.package | default('') or existing_cluster.version | default('') }}

slurm_install_pin_file: /etc/apt/preferences.d/00-hpcplay-slurm

slurm_install_assumed_version: >-
  {{ slurm_install_packages.versions[ansible_facts.distribution_version]
     | default(slurm_install_packages.versions[ansible_facts.distribution_major_version])
     | default(cluster_systems[cluster_system]) }}

# The clients of each other source, by its name.
slurm_install_rivals: "{{ slurm_install_platform | dict2items | rejectattr('key', 'eq', slurm_source) | list }}"
