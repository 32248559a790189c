# No kernel here has SELinux on, so this is the stored policy alone.
suite: bookworm
packages: [selinux-policy-default, policycoreutils-python-utils]
replayed: false # Building the policy on a second host takes a minute.
steps:
  - name: SELinux is off
    task: {ansible.posix.seboolean: {name: use_nfs_home_dirs, state: true}}
  - name: a stored value
    task: {ansible.posix.seboolean: {name: use_nfs_home_dirs, state: true, persistent: true, ignore_selinux_state: true}}
    fields: &fields [name, state, persistent]
    state: &state grep -v '^#' /var/lib/selinux/default/active/booleans.local
  - name: a value for no kernel
    task: {ansible.posix.seboolean: {name: use_nfs_home_dirs, state: false, ignore_selinux_state: true}}
    fields: *fields
    state: *state
  - name: no such boolean
    task: {ansible.posix.seboolean: {name: nothing, state: true, persistent: true, ignore_selinux_state: true}}
    state: *state
    foreseen: false # Only setsebool knows the policy's names.
