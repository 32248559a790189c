- hosts: all
  become: true
  gather_facts: false
  tasks:
    - package:
        use: "{{ use }}"
        name: [libapp, extra, timed-3:1.6-1, pinned, server, plugin-*, old-tool, loose, never-installed]
        state: absent
