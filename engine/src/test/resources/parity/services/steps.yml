prepare: |
  unit() { printf '[Service]\n%s\n[Install]\nWantedBy=default.target\n' "$2" >"$1.service"; }
  cd /usr/lib/systemd/system
  for name in demo other spare worker@ ../user/mine; do unit $name 'ExecStart=sleep infinity
  ExecReload=true'; done
  unit broken 'Type=oneshot
  ExecStart=false'
  printf '[Service]\nExecStart=sleep infinity\n' >fixed.service
  systemctl daemon-reload; systemctl enable --now other; systemctl mask spare
  loginctl enable-linger admin; systemctl start user@1000
  # A container cannot write /proc/sys, so files stand in for the kernel behind the real sysctl.
  mount -t tmpfs none /proc/sys/net/core
  echo 4096 >/proc/sys/net/core/somaxconn; echo 1000 >/proc/sys/net/core/rmem_max; echo 0 >/proc/sys/net/core/tstamp_allow_data
  printf '# ours\nnet.core.rmem_max=1000\n' >/etc/sysctl.d/80-old.conf
packages: [libpam-systemd]
restored: |
  for unit in demo other spare fixed worker@1; do systemctl is-active $unit; systemctl is-enabled $unit; done
  runuser -u admin -- env XDG_RUNTIME_DIR=/run/user/1000 systemctl --user is-active mine
  systemctl --global is-enabled mine; sysctl net.core; cat /etc/sysctl.d/[89]* /etc/sysctl.conf; true
steps:
  - name: started and enabled
    task: {service: {name: demo, state: started, enabled: true}}
    fields: &fields [name, state, enabled, status.ActiveState, status.UnitFileState, status.LoadState]
    state: &state for unit in demo other spare fixed worker@1; do echo $unit $(systemctl is-active $unit) $(systemctl is-enabled $unit); done
  - name: restarted, with what other managers take
    task: {service: {name: demo, state: restarted, sleep: 1, pattern: demo, runlevel: default, arguments: -x, use: auto}}
    fields: *fields
    repeated: false
  - name: reloaded
    task: {service: {name: demo.service, state: reloaded, daemon_reload: true}}
    fields: *fields
    repeated: false
  - name: stopped and disabled
    task: {systemd: {name: other, state: stopped, enabled: false}}
    fields: *fields
    state: *state
  - name: masked
    task: {systemd: {name: other, masked: true}}
    fields: *fields
    state: *state
  - name: masked and so not started
    task: {systemd: {name: other, state: started}}
    state: *state
    foreseen: false # Only systemd refuses.
  - name: unmasked and started
    task: {systemd_service: {name: spare, masked: false, enabled: true, state: started}}
    fields: *fields
    state: *state
  - name: a static unit
    task: {systemd_service: {name: fixed, enabled: true, state: restarted}}
    fields: *fields
    state: *state
    repeated: false
  - name: an instance, by force
    task: {systemd_service: {unit: worker@1, enabled: true, force: true, state: started, no_block: true}}
    fields: *fields
    state: *state
  - name: a unit that fails
    task: {service: {name: broken, state: started}}
    foreseen: false
  - name: a unit that is missing
    task: {service: {name: nothing, state: stopped}}
    fields: ["msg is search('Could not find the requested service nothing')"]
  - name: only a look
    task: {systemd: {name: demo}}
    fields: *fields
  - name: only a reload
    task: {systemd: {daemon-reload: true}}
    fields: [name, status]
  - name: a new manager
    task: {systemd: {daemon_reexec: true}}
  - name: a user's unit
    task: {systemd: {name: mine, scope: user, state: started, enabled: true, daemon_reload: true}, become: false}
    fields: *fields
    state: runuser -u admin -- env XDG_RUNTIME_DIR=/run/user/1000 systemctl --user is-active mine; ls ~admin/.config/systemd/user/*
  - name: every user's unit
    task: {systemd: {name: mine, scope: global, enabled: true}}
    fields: [name, enabled]
    state: systemctl --global is-enabled mine

  - name: the services
    task: {service_facts: }
    fields:
      - ansible_facts.services['demo.service']
      - ansible_facts.services['other.service']
      - ansible_facts.services['fixed.service']
      - ansible_facts.services['broken.service']
      - ansible_facts.services['worker@.service']
      - ansible_facts.services['worker@1.service']
      - ansible_facts.services['sshd.service']
      - ansible_facts.services['auditd.service']
      - ansible_facts.services['hwclock.service']
      - ansible_facts.services['debug-shell.service']
      - ansible_facts.services.ssh
      - ansible_facts.services.values() | selectattr('source', 'eq', 'sysv') | list
      - ansible_facts.services | select('match', '[a-h]') | sort

  - name: a setting in the usual file
    task: {ansible.posix.sysctl: {name: net.core.somaxconn, value: 8192}}
    state: &sysctl sysctl net.core; grep . /etc/sysctl.conf /etc/sysctl.d/[89]*
  - name: a setting for the next boot
    task: {ansible.posix.sysctl: {name: net.core.rmem_max, value: '2000', sysctl_file: /etc/sysctl.d/80-old.conf, reload: false}}
    state: *sysctl
  - name: a setting that only the kernel lacks
    task: {ansible.posix.sysctl: {key: net.core.rmem_max, val: 2000, sysctl_file: /etc/sysctl.d/80-old.conf, reload: false, sysctl_set: true}}
    state: *sysctl
  - name: a switch in a new file
    task: {ansible.posix.sysctl: {name: net.core.tstamp_allow_data, value: 'yes', sysctl_file: /etc/sysctl.d/90-new.conf}}
    state: *sysctl
  - name: a setting that may be unknown
    task: {ansible.posix.sysctl: {name: net.core.nothing, value: 1, sysctl_file: /etc/sysctl.d/90-new.conf, ignoreerrors: true}}
    state: *sysctl
    ours: {changed again: false} # Ansible reloads the file for as long as the kernel lacks the name.
  - name: a setting less
    task: {ansible.posix.sysctl: {name: net.core.nothing, state: absent, sysctl_file: /etc/sysctl.d/90-new.conf}}
    state: *sysctl
  - name: a setting that is unknown
    task: {ansible.posix.sysctl: {name: net.core.nothing, value: 1, sysctl_set: true}}
    state: *sysctl
