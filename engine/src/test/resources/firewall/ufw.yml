- hosts: all
  gather_facts: false
  become: true
  tasks:
    - community.general.ufw: {rule: allow, port: 22, proto: tcp, state: enabled}
    - ufw: {rule: allow, src: 198.18.0.0/24, port: "7000:7010", proto: tcp, comment: "our own; $(id)"}
    - ufw: {rule: reject, direction: in, interface: eth0, port: 7005, proto: tcp, from: 0.0.0.0/0, insert: 1}
    - ufw: {rule: allow, name: WWW Full, insert: 0, insert_relative_to: last-ipv4}
    - ufw: {rule: deny, route: true, interface_in: eth0, to: 10.1.0.0/16, log: true, insert: 99}
    - ufw: {default: reject, direction: routed}
    - ufw: {logging: off}
