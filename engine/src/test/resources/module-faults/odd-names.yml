# Text that a shell would act on goes through each module, and must come back as it was.
- hosts: node01
  gather_facts: false
  become: true
  vars:
    odd: "-ä \"q\" 'q' $(touch /run/evaluated) `touch /run/evaluated`; * \\n #"
    name: "-ä \"q\" 'q' $(>evaluated) `>evaluated`; * \\n #"
    folder: /srv/odd/{{ name }}
    key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl
  tasks:
    - file: {path: "{{ folder }}/skeleton\n", state: directory}
    - user:
        name: odile
        comment: "{{ name }}"
        home: "{{ folder }}/home"
        skeleton: "{{ folder }}/skeleton\n"
        generate_ssh_key: true
        ssh_key_type: ed25519
        ssh_key_file: ".ssh/{{ name }}"
        ssh_key_comment: "{{ odd }}"
      register: account
    - authorized_key: {user: odile, key: "{{ key }}", comment: "{{ odd }}"}
    - debconf: {name: demo, question: demo/odd, vtype: string, value: "{{ odd }}"}
    - mount: {path: "{{ folder }}/line\nbreak", src: "x{{ name }}", fstype: tmpfs, state: mounted}
    - sysctl: {name: demo.odd, value: "{{ odd }}", sysctl_file: "{{ folder }}/sysctl.conf", reload: false}
    - yum_repository: {name: odd, description: "{{ odd }}", baseurl: "file:///x", file: "{{ name }}", reposdir: "{{ folder }}"}
    - copy: {src: /opt/repo/late.deb, remote_src: true, dest: "{{ folder }}/late.deb"}
    - apt: {deb: "{{ folder }}/late.deb"}
    - assert:
        that: [account.comment == name, account.home == folder ~ '/home', account.ssh_public_key.endswith(odd)]
      when: not ansible_check_mode
