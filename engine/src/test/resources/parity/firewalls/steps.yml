packages: [firewalld, ufw]
prepare: systemctl start firewalld; firewall-cmd --state
replayed: false # FirewallModulesIT does that.
steps:
  - name: a service, now and for good
    task: {ansible.posix.firewalld: {service: nfs, permanent: true, immediate: true, state: enabled}}
    state: firewall-cmd --list-services; cat /etc/firewalld/zones/public.xml
  - name: ports for now
    task: {ansible.posix.firewalld: {port: 6817-6818/tcp, state: enabled}}
    state: firewall-cmd --list-ports; grep port /etc/firewalld/zones/public.xml
  - name: a rich rule for good
    task: {ansible.posix.firewalld: {rich_rule: rule family=ipv4 source address=10.1.0.0/16 accept, zone: internal, permanent: true, state: enabled}}
    state: &internal cat /etc/firewalld/zones/internal.xml
  - name: a source
    task: {ansible.posix.firewalld: {source: 10.2.0.0/16, zone: internal, permanent: true, state: enabled}}
    state: *internal
  - name: an interface
    task: {ansible.posix.firewalld: {interface: ib0, zone: internal, permanent: true, state: enabled}}
    state: *internal
  - name: masquerading
    task: {ansible.posix.firewalld: {masquerade: true, zone: internal, permanent: true, state: enabled}}
    state: *internal
  - name: a blocked message
    task: {ansible.posix.firewalld: {icmp_block: echo-request, zone: internal, permanent: true, state: enabled}}
    state: *internal
  - name: blocks turned round
    task: {ansible.posix.firewalld: {icmp_block_inversion: true, zone: internal, permanent: true, state: enabled}}
    state: *internal
  - name: a service less
    task: {ansible.posix.firewalld: {service: mdns, zone: internal, permanent: true, state: disabled}}
    state: *internal
  - name: a new zone
    task: {ansible.posix.firewalld: {zone: cluster, permanent: true, state: present}}
    state: &cluster cat /etc/firewalld/zones/cluster.xml
  - name: its target
    task: {ansible.posix.firewalld: {zone: cluster, target: ACCEPT, permanent: true, state: present}}
    state: *cluster
  - name: a service that is unknown
    task: {ansible.posix.firewalld: {service: nothing, permanent: true, state: enabled}}
    foreseen: false # firewalld checks the name only when it is added.
  - name: no daemon
    task: {service: {name: firewalld, state: stopped}}
  - name: a change that needs the daemon
    task: {ansible.posix.firewalld: {port: 80/tcp, state: enabled}}
  - name: a change without the daemon
    task: {ansible.posix.firewalld: {port: 80/tcp, zone: cluster, permanent: true, immediate: true, offline: true, state: enabled}}
    state: *cluster

  - name: a rule
    task: {community.general.ufw: {rule: allow, port: 22, proto: tcp, comment: for us}}
    state: &rules grep -h '^### tuple' /etc/ufw/user.rules /etc/ufw/user6.rules
  - name: a rule in first place
    task: {community.general.ufw: {rule: deny, src: 10.3.0.0/16, direction: in, interface: ib0, insert: 1}}
    state: *rules
  - name: a profile
    task: {community.general.ufw: {rule: limit, name: WWW}}
    state: *rules
  - name: a rule less
    task: {community.general.ufw: {rule: limit, name: WWW, delete: true}}
    state: *rules
  - name: a rule that is wrong
    task: {community.general.ufw: {rule: allow, port: '1:9'}}
    state: *rules
  - name: enabled with a default
    task: {community.general.ufw: {state: enabled, policy: reject, direction: incoming}}
    state: &status ufw status verbose
  - name: no logging
    task: {community.general.ufw: {logging: 'off'}}
    state: *status
  - name: disabled
    task: {community.general.ufw: {state: disabled}}
    state: *status
