- hosts: all
  gather_facts: false
  become: true
  tasks:
    - ansible.posix.firewalld: {port: 7000-7010/tcp, permanent: true, immediate: true, state: enabled}
    - firewalld: {service: dhcpv6-client, permanent: true, state: disabled}
    - firewalld: {rich_rule: rule family="ipv4" port port="7005" protocol="tcp" drop, state: enabled}
    - firewalld: {zone: internal, source: 10.1.0.0/16, permanent: true, state: enabled}
    - firewalld: {zone: dmz, masquerade: true, permanent: true, state: enabled}
    - firewalld: {zone: dmz, forward: false, permanent: true, state: enabled}
    - firewalld: {zone: dmz, port_forward: [{port: 80, proto: tcp, toport: 8080}], permanent: true, state: enabled}
    - firewalld: {zone: lab, permanent: true, state: present}
    - firewalld: {zone: work, target: "%%REJECT%%", permanent: true, state: present}
