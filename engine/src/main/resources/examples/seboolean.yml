- name: Allow homes on NFS, also while SELinux is still off
  seboolean:
    name: use_nfs_home_dirs
    state: true
    persistent: true
    ignore_selinux_state: true
