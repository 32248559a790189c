slurm_install_platforms:
  Debian:
    everywhere: [slurm-client]
    head: [slurmctld]
    # slurmd asks systemd for its cgroup over D-Bus.
    workers: [slurmd, dbus]
slurm_install_platform: "{{ slurm_install_platforms[ansible_facts.os_family] }}"
