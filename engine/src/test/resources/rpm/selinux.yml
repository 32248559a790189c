- hosts: all
  become: true
  gather_facts: false
  tasks:
    - seboolean: {name: use_nfs_home_dirs, state: true, persistent: true, ignore_selinux_state: true}
    - sefcontext: {target: "/scratch/logs(/.*)?", setype: var_log_t, ignore_selinux_state: true}
    - sefcontext: {target: /srv, ftype: d, setype: var_log_t, ignore_selinux_state: true}
    - sefcontext: {target: /export/home, substitute: /home, ignore_selinux_state: true}
    - sefcontext: {target: /old, state: absent, ignore_selinux_state: true}
