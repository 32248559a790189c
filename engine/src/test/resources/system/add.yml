- hosts: all
  become: true
  tasks:
    - group: {name: hpc, gid: 4000}
    - group: {name: render-farm, system: true}
    - user:
        name: alice
        group: hpc
        groups: [render-farm]
        password: $6$salt$hash
        password_lock: true
        generate_ssh_key: true
        ssh_key_type: ed25519
    - user: {name: bob}
    - name: An account that exists gets the home that it lacks
      user: {name: news}
    - shell: echo {{ ansible_facts.pkg_mgr }} {{ ansible_facts.service_mgr }} > ~bob/made
      args: {creates: ~bob/made}
    - command: touch made chdir=/opt creates=mad*
    - name: The host has no package index yet
      apt: {name: [munge, acl], policy_rc_d: 101}
    - package: {name: tcsh=6*, install_recommends: false}
    - apt: {deb: /opt/plain.deb}
    - name: No change, for a virtual package or for a refresh
      apt: {name: [awk, acl], update_cache: true}
    - name: This is a change only because policy_rc_d kept it from starting
      service: {name: munge, state: started, enabled: true}
    - copy:
        dest: /etc/systemd/system/demo.service
        content: "[Service]\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=multi-user.target\n"
    - systemd_service: {name: demo, state: started, enabled: true, daemon_reload: true}
    - systemd: {name: apt-daily.timer, state: stopped, masked: true}
    - wait_for: {path: /run/munge/munged.pid, timeout: 20}
    - wait_for: {port: 22, search_regex: OpenSSH, timeout: 20}
    - grub: {args: [cgroup_enable=memory, swapaccount=1]}
      register: boot
      failed_when: not boot.reboot_required
    - grub: {args: [quiet], state: absent}
