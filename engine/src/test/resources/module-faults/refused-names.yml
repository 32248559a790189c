# Where a name cannot be such text, the task fails and changes nothing.
- hosts: node01
  gather_facts: false
  become: true
  vars:
    names: [--help, "a\nb", "$(touch /run/evaluated)"]
  ignore_errors: true
  tasks:
    - {user: {name: "{{ item }}"}, loop: "{{ names }}"}
    - {user: {name: root, groups: ["{{ item }}"]}, loop: "{{ names }}"}
    - {user: {name: root, comment: "{{ names[1] }}"}}
    - {group: {name: "{{ item }}"}, loop: "{{ names }}"}
    - {authorized_key: {user: "{{ item }}", key: ""}, loop: "{{ names }}"}
    - {getent: {database: passwd, key: "{{ item }}"}, loop: "{{ names }}"}
    - {service: {name: "{{ item }}", state: started}, loop: "{{ names }}"}
    - {sysctl: {name: "{{ item }}", value: 1}, loop: "{{ names }}"}
    - {apt: {name: "{{ item }}"}, loop: "{{ names }}"}
    - {apt: {name: sudo, state: latest, default_release: "{{ item }}"}, loop: "{{ names }}"}
    - {apt_repository: {repo: "{{ item }}"}, loop: "{{ names }}"}
    - {mount: {path: /mnt/refused, src: x, fstype: "{{ item }}", state: mounted}, loop: "{{ names }}"}
    - {filesystem: {dev: "{{ item }}", fstype: ext4}, loop: "{{ names }}"}
