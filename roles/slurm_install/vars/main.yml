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

slurm_install_assumed_version: >-
  {{ slurm_install_packages.versions[ansible_facts.distribution_version]
     | default(slurm_install_packages.versions[ansible_facts.distribution_major_version])
     | default(cluster_systems[cluster_system]) }}

# The clients of each other source, by its name.
slurm_install_rivals: "{{ slurm_install_platform | dict2items | rejectattr('key', 'eq', slurm_source) | list }}"
