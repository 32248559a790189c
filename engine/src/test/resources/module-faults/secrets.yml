# Every secret has MARKER in it.
- hosts: node01
  gather_facts: false
  vars: {ansible_user: root}
  tasks:
    - user: {name: sam, password: $6$MARKER$first}
    - user: {name: sam, password: $6$MARKER$second}
    - debconf: {name: demo, question: demo/password, vtype: password, value: MARKER}
    - apt_repository: {repo: "deb http://sam:MARKER@127.0.0.1:9/ ./", filename: private, update_cache: false}
    - apt_repository: {repo: "deb http://sam:MARKER@127.0.0.1:9/ ./", state: absent, update_cache: false}
    # Stand-ins, since a container can mount neither. They show the file that they are given.
    - copy:
        dest: /sbin/mount.{{ item }}
        mode: "0755"
        content: |
          #!/bin/sh
          case $* in *remount*) exit ;; esac
          cat "$(echo "$*" | sed -E 's/.*(credentials|secretfile)=([^,]*).*/\2/')" >>/run/given
          mount -t tmpfs stand-in "$2"
      loop: [cifs, ceph]
    - mount: {path: /mnt/smb, src: //server/share, fstype: cifs, opts: 'user=sam,password=MARKER \ $(x),rw', state: mounted}
    - mount: {path: /mnt/smb, state: unmounted}
    - mount: {path: /mnt/smb, state: remounted}
    - mount: {path: /mnt/ceph, src: "server:/", fstype: ceph, opts: "name=sam,secret=MARKER==", state: mounted}
    - mount: {path: "/mnt/{{ item }}", state: absent}
      loop: [smb, ceph]
