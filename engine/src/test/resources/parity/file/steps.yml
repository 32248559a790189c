# file, stat, find and slurp.
packages: [e2fsprogs, file]
prepare: |
  mkdir -p /opt/f/tree/sub /opt/f/empty /opt/f/old/below /opt/s/logs/deep/deeper /opt/s/closed /opt/elsewhere
  cd /opt/f
  for name in plain taken flagged times tree/a tree/sub/b old/below/c; do echo "$name" >"$name"; done
  chmod 755 tree/a; ln -s plain link; ln -s ../plain tree/out
  cd /opt/s
  printf '#!/bin/sh\necho hi\n' >run.sh; chmod 4750 run.sh; touch -d @86400 run.sh
  printf 'one\r\nPort 22\r\n' >dos.conf; printf 'a\n  Port 23\nb\n' >unix.conf; chmod 664 unix.conf
  printf 'Gr\366\337e\n' >/opt/elsewhere/latin.log; printf '\377\0\n' >bytes; chown 4711:4712 bytes
  head -c 3000 /dev/zero >logs/big.log; touch -d '10 days ago' logs/old.log
  touch .hidden logs/deep/d.log logs/deep/deeper/e.log closed/x.log; chmod 700 closed
  ln -s run.sh link; ln -s nowhere broken; ln -s ../../elsewhere logs/away
restored: find /opt/f -printf '%p %y %m %u:%g %l\n' | sort; lsattr /opt/f/flagged
steps:
  - name: a directory with its parents
    task: {file: {path: /opt/f/a/b/, state: directory, owner: admin, group: adm, mode: "2750"}}
    fields: &made [path, dest, src, state, owner, group, uid, gid, mode]
    state: &tree cd /opt/f; find . -printf '%p %y %m %u:%g %l\n' | sort
  - name: free-form arguments
    task: {file: dest=/opt/f/plain mode=0600 owner=4711}
    fields: [path, state, owner, uid, mode, size]
  - name: attributes through a tree
    task: {file: {path: /opt/f/tree, recurse: true, group: adm, mode: "u=rwX,g=rX,o="}}
    fields: *made
    state: *tree
  - name: a tree whose links are not followed
    task: {file: {path: /opt/f/tree, state: directory, recurse: true, follow: false, owner: admin}}
    state: *tree
  - name: attributes through a link
    task: {file: {path: /opt/f/link, mode: "0640"}}
    fields: *made
    state: *tree
  - name: a missing file
    task: {file: {path: /opt/f/none, state: file}}
  - name: a directory where a file is
    task: {file: {path: /opt/f/plain, state: directory}}
  - name: an unknown owner
    task: {file: {path: /opt/f/plain, owner: nobody-at-all}}
  - name: a link
    task: {file: {src: /opt/f/plain, dest: /opt/f/soft, state: link}}
    fields: *made
  - name: another target, and the link's own owner
    task: {file: {src: tree, dest: /opt/f/soft, state: link, owner: admin, follow: false}}
    fields: *made
    state: *tree
  - name: a link to nothing
    task: {file: {src: nowhere, dest: /opt/f/broken, state: link}}
  - name: a forced link to nothing
    task: {file: {src: nowhere, dest: /opt/f/broken, state: link, force: true, follow: false}}
    fields: [dest, src]
  - name: a link where a file is
    task: {file: {src: plain, dest: /opt/f/taken, state: link}}
  - name: a link forced on a file
    task: {file: {src: plain, dest: /opt/f/taken, state: link, force: true}}
  - name: a link forced on an empty directory
    task: {file: {src: tree, dest: /opt/f/empty, state: link, force: true}}
    state: *tree
  - name: a link forced on a full directory
    task: {file: {src: tree, dest: /opt/f/old, state: link, force: true}}
  - name: a hard link
    task: {file: {src: /opt/f/plain, dest: /opt/f/hard, state: hard}}
    fields: *made
    state: stat -c %h /opt/f/plain
  - name: touch
    task: {file: {path: /opt/f/touched, state: touch, mode: "u=rw,g=r,o="}}
    fields: *made
  - name: touch that keeps the times
    task: {file: {path: /opt/f/touched, state: touch, access_time: preserve, modification_time: preserve}}
  - name: given times
    task: {file: {path: /opt/f/times, access_time: "202001021304.05", modification_time: "202103041506.07"}}
    state: &times stat -c '%X %Y' /opt/f/times
  - name: times in other formats
    task:
      file:
        path: /opt/f/times
        access_time: 5 Feb 2019
        access_time_format: "%d %b %Y"
        modification_time: "2022-06-07T08:09:10"
        modification_time_format: "%Y-%m-%dT%H:%M:%S"
    state: *times
  - name: a time that does not fit its format
    task: {file: {path: /opt/f/times, access_time: yesterday, access_time_format: "%Y"}}
  - name: a label where SELinux is off
    task:
      file: {path: /opt/f/plain, seuser: system_u, serole: object_r, setype: _default, selevel: s0, unsafe_writes: true}
  - name: a flag
    task: {file: {path: /opt/f/flagged, attributes: +i}}
    state: &flags lsattr /opt/f/flagged | tr -d -- -
  - name: a flag is taken away
    task: {file: {path: /opt/f/flagged, attr: -i}}
    state: *flags
    ours: {changed again: false} # Ansible runs chattr each time.
  - name: exactly these flags
    task: {file: {path: /opt/f/flagged, attributes: dA}}
    state: *flags
  - name: an unknown flag
    task: {file: {path: /opt/f/flagged, attributes: "{{ '+q' }}"}}
  - name: removal of a tree
    task: {file: {path: /opt/f/old, state: absent}}
    fields: [path, state]
    state: *tree
  - name: removal of nothing
    task: {file: {path: /opt/f/plain/below, state: absent}}
    fields: [path, state]

  - name: stat of a file
    task: {stat: {path: /opt/s/run.sh}}
    fields: &stat
      - stat | dict2items | rejectattr('key', 'in', ['atime', 'ctime', 'mtime', 'inode', 'dev', 'version']) | items2dict
      - stat.keys() | sort
  - name: stat of a link
    task: {stat: {path: /opt/s/broken}}
    fields: *stat
  - name: stat through a link
    task: {stat: {path: /opt/s/link, follow: true, checksum_algorithm: sha256}}
    fields: [stat.path, stat.isreg, stat.checksum, stat.mtime, stat.mimetype, stat.blocks]
  - name: stat of a device
    task: {stat: {path: /dev/null}}
    fields: [stat.ischr, stat.device_type, stat.mimetype, stat.checksum, stat.attributes]
  - name: stat of little, with owners that have no names
    task: {stat: {path: /opt/s/bytes, get_checksum: false, get_mime: false, get_attributes: false}}
    fields: *stat
  - name: stat of nothing
    task: {stat: {path: /opt/s/broken, follow: true}}
    fields: [stat]
  - name: stat where the account may not look
    task: {stat: {path: /opt/s/closed/x.log}, become: false}

  - name: slurp
    task: {slurp: {src: /opt/s/bytes}}
    fields: [content, encoding, source]
  - name: slurp of a directory
    task: {slurp: {path: /opt/s}}
  - name: slurp of nothing
    task: {slurp: {src: /opt/s/none}}
    fields: ["msg is search('File not found')"]

  - name: find in one directory
    task: {find: {paths: /opt/s}}
    fields: &found [files | map(attribute='path') | sort, matched, examined, msg, skipped_paths | list]
  - name: find by patterns
    task: {find: {path: [/opt/s/, /opt/none], patterns: "*.log,[d-e]*.conf", excludes: [old*], recurse: true}}
    fields: *found
  - name: find by a regular expression, hidden too
    task: {find: {paths: /opt/s, patterns: ['\.?[hl]'], use_regex: true, hidden: true, file_type: any}}
    fields: *found
  - name: find directories to a depth
    task: {find: {paths: /opt/s, file_type: directory, recurse: true, depth: 2}}
    fields: &paths [files | map(attribute='path') | sort]
  - name: find links
    task: {find: {paths: /opt/s, file_type: link, recurse: true}}
    fields: *paths
  - name: find behind links
    task: {find: {paths: /opt/s/logs, recurse: true, follow: true}}
    fields: *found
  - name: find by age
    task: {find: {paths: /opt/s/logs, age: 1w}}
    fields: *paths
  - name: find by size, with checksums
    task: {find: {paths: /opt/s/logs, size: 2k, get_checksum: true, checksum_algorithm: md5}}
    fields: ["files[0] | dict2items | rejectattr('key', 'in', ['atime', 'ctime', 'mtime', 'inode', 'dev']) | items2dict"]
  - name: find with owners that have no names
    task: {find: {paths: /opt/s, patterns: bytes}}
    fields: ["files[0].pw_name", "files[0].gr_name"]
  - name: find by a line
    task: {find: {paths: /opt/s, patterns: "*.conf", contains: 'Port \d+$'}}
    fields: *paths
  - name: find by the whole text
    task: {find: {paths: /opt/s, patterns: "*.conf", contains: 'Port \d+\nb', read_whole_file: true}}
    fields: *paths
  - name: find any kind, whatever it contains
    task: {find: {paths: /opt/s, patterns: "*.conf", contains: nothing, file_type: any}}
    fields: *paths
  - name: find in another encoding
    task: {find: {paths: /opt/elsewhere, contains: Größe, encoding: latin-1}}
    fields: *paths
  - name: find by an exact mode
    task: {find: {paths: /opt/s, mode: "u=rw,g=rw,o=r"}}
    fields: *paths
  - name: find by any of some permissions
    task: {find: {paths: /opt/s, mode: "4020", exact_mode: false}}
    fields: *paths
  - name: find up to a limit
    task: {find: {paths: /opt/s/logs, recurse: true, limit: 2}}
    fields: [files | map(attribute='path') | sort, msg]
  - name: find past a closed directory
    task: {find: {paths: /opt/s, patterns: "*.log", recurse: true}, become: false}
    fields: *found
