- hosts: all
  become: true
  gather_facts: false
  tasks:
    - group: {name: hpc, gid: 4001}
    - user: {name: alice, uid: 5000, groups: [], home: /opt/alice, move_home: true}
    - user: {name: alice, password: $6$other$hash, password_lock: false}
    - user: {name: bob, state: absent, remove: true}
    - group: {name: render-farm, state: absent}
    - service: {name: demo, state: stopped, enabled: false}
    - systemd: {name: apt-daily.timer, state: started, masked: false}
    - apt: {name: munge, state: absent, purge: true, autoremove: true}
    - package: {name: [plain, tcs*], state: absent}
    - name: No change, as nothing is newer
      apt: {name: acl, state: latest, cache_valid_time: 3600}
    - apt: {upgrade: dist}
    - grub: {args: [console=tty0], state: absent}
    - grub: {args: [cgroup_enable], state: absent}
