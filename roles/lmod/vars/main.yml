lmod_platforms:
  Debian:
    packages: [lmod]
    home: /usr/share/lmod/lmod
    sh_init: /etc/profile.d/lmod.sh
    # Read by every tcsh, as it must be: a script does not inherit aliases.
    csh_file: /etc/csh/cshrc.d/lmod.csh
    # Environment Modules, whose package Lmod's would remove, and an Lmod built from source start from these.
    rivals: [/etc/profile.d/modules.sh, /etc/profile.d/z00_lmod.sh]
    # Set where Lmod's start-up file ignores LMOD_SITE_MODULEPATH, or does nothing in a job: its usual MODULEPATH.
    module_path: "{{ '/etc/lmod/modules' if cluster_system == 'Ubuntu 22' else '' }}"
    # The keys of lmod_modulefiles that it cannot read. Ubuntu 22.04 has Lmod 6.6.
    lacks: "{{ ['default', 'depends_on'] if cluster_system == 'Ubuntu 22' else [] }}"
  RedHat:
    packages: [Lmod]
    home: /usr/share/lmod/lmod
    csh_file: /etc/profile.d/z-modulefiles.csh
    rivals: [/etc/profile.d/modules.sh, /etc/profile.d/z00_lmod.sh, /etc/profile.d/lmod.sh]
    # The first of those is no rival while it is a link to this.
    own_start: /usr/share/lmod/lmod/init/profile
    module_path: /etc/modulefiles:/usr/share/modulefiles
    lacks: []
  Suse:
    packages: [lua-lmod]
    home: /usr/share/lmod/lmod
    csh_file: /etc/profile.d/z-modulefiles.csh
    rivals: [/etc/profile.d/modules.sh, /etc/profile.d/z00_lmod.sh]
    module_path: /usr/share/lmod/modulefiles
    lacks: []
  # This one finds OpenHPC's own modules.
  openhpc:
    packages: [lmod-ohpc]
    home: /opt/ohpc/admin/lmod/lmod
    csh_file: /etc/profile.d/z-modulefiles.csh
    rivals: [/etc/profile.d/modules.sh, /etc/profile.d/z00_lmod.sh]
    module_path: /opt/ohpc/pub/modulefiles
    lacks: []
lmod_platform: "{{ lmod_platforms['openhpc' if slurm_source == 'openhpc' else ansible_facts.os_family] }}"

# The file that gives a shell "module" and the site's folder, also in a job.
lmod_late_file: /etc/profile.d/z-modulefiles.sh
lmod_start: "{{ lmod_late_file if lmod_platform.module_path else lmod_platform.sh_init }}"

lmod_job_program: /etc/slurm/job-modules
lmod_bash_env: /etc/lmod/job.bash

lmod_rival: "{{ lmod_rivals.stdout_lines | default([]) | first | default('') }}"
lmod_installs: "{{ lmod_enabled | bool and cluster_submits and not lmod_rival }}"

# Whether this host writes the modulefiles. The keeper of a share may be a host that runs no jobs.
lmod_writes: "{{ shared_storage_writes and (shared_storage_place.shared or lmod_installs) }}"
