- hosts: node01
  gather_facts: false
  vars: {ansible_user: root, server: "http://sam:MARKER@127.0.0.1:8000"}
  tasks:
    - pip:
        name: [indexed, "{{ server }}/simple/direct/direct-1-py3-none-any.whl"]
        extra_args: --index-url={{ server }}/simple
        break_system_packages: true
    - apt: {deb: "{{ server }}/late.deb"}
    - dnf: {name: "{{ server }}/first-1-1.noarch.rpm", disable_gpg_check: true}
    - zypper: {name: "{{ server }}/second-1-1.noarch.rpm", disable_gpg_check: true}
