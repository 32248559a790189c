lmod_platforms:
  Debian:
    packages: [lmod]
    sh_init: /etc/profile.d/lmod.sh
    csh_init: /usr/share/lmod/lmod/init/cshrc
    # Read by every tcsh, as it must be: a script does not inherit aliases.
    csh_folder: /etc/csh/cshrc.d
    # Environment Modules, whose package Lmod's would remove, and an Lmod built from source start from these.
    rivals: [/etc/profile.d/modules.sh, /etc/profile.d/z00_lmod.sh]
lmod_platform: "{{ lmod_platforms[ansible_facts.os_family] }}"

lmod_job_program: /etc/slurm/job-modules
lmod_bash_env: /etc/lmod/job.bash

lmod_rival: "{{ lmod_rivals.stdout_lines | default([]) | first | default('') }}"
lmod_installs: "{{ lmod_enabled | bool and cluster_submits and not lmod_rival }}"

# Whether this host writes the modulefiles. The keeper of a share may be a host that runs no jobs.
lmod_writes: "{{ shared_storage_writes and (shared_storage_place.shared or lmod_installs) }}"
