# copy, template and assemble.
packages: [e2fsprogs]
prepare: |
  mkdir -p /opt/c/there /opt/t /opt/source/sub /opt/parts/folder /opt/closed /opt/owned/tree/sub
  cd /opt
  for name in c/old c/target c/private source/sub/y closed/open parts/b.conf parts/c.bak parts/.hidden; do
    echo "$name" >"$name"
  done
  printf a >parts/a.conf; echo x >source/x; chmod 750 source/x source/sub; ln -s x source/link
  chmod 640 c/private c/old; chown admin:adm c/old closed/open; ln -s target c/followed; ln -s target c/replaced
restored: find /opt -printf '%p %y %m %u:%g %l\n' -type f -exec cksum {} + | sort
steps:
  - name: a file
    task: {copy: {src: motd, dest: /opt/c/motd, owner: admin, group: adm, mode: "0664"}}
    fields: &file [dest, checksum, size, state, owner, group, mode, uid, gid]
    state: &c cd /opt/c; find . ! -name '*~' -printf '%p %y %m %u:%g %l\n' -type f -exec cksum {} + | sort
  - name: only the mode differs
    task: {copy: {src: motd, dest: /opt/c/motd, mode: g-w}}
    fields: [dest, path, checksum, mode]
  - name: text over a file, with a backup
    task: {copy: {content: "new\n", dest: /opt/c/old, backup: true}}
    fields: [owner, mode, "backup_file is match('/opt/c/old[.][0-9]+[.][-0-9]+@[:0-9]+~$')"]
    state: cat /opt/c/old /opt/c/old.*~; stat -c '%a %U' /opt/c/old.*~
  - name: a mapping as content
    task: {copy: {content: {b: [1, true, null], a: é}, dest: /opt/c/json}}
    state: cat /opt/c/json
  - name: empty content
    task: {copy: {content: "", dest: /opt/c/empty}}
    fields: *file
  - name: no force
    task: {copy: {src: motd, dest: /opt/c/old, force: false, mode: "0600"}}
    fields: [dest]
  - name: into a directory, with the source's mode
    task: {copy: {src: tool, dest: /opt/c/there, mode: preserve}}
    fields: [dest, "mode[1]"]
  - name: into a new directory
    task: {copy: {src: motd, dest: /opt/c/new/er/, directory_mode: "0710", owner: admin}}
    fields: *file
  - name: through a link
    task: {copy: {src: motd, dest: /opt/c/followed, follow: true}}
    fields: *file
  - name: over a link
    task: {copy: {src: motd, dest: /opt/c/replaced}}
    fields: *file
    state: *c
  - name: a missing directory
    task: {copy: {src: motd, dest: /opt/c/none/motd}}
  - name: a missing source
    task: {copy: {src: none, dest: /opt/c/none}}
  - name: a validator that refuses
    task: {copy: {src: motd, dest: /opt/c/old, validate: grep -q nothing %s}}
    fields: ["msg is search('failed to validate')"]
    state: cat /opt/c/old
    foreseen: false
  - name: the right checksum
    task: {copy: {content: abc, dest: /opt/c/summed, checksum: a9993e364706816aba3e25717850c26c9cd0d89d}}
  - name: a wrong checksum
    task: {copy: {content: abd, dest: /opt/c/summed, checksum: a9993e364706816aba3e25717850c26c9cd0d89d}}
    state: cat /opt/c/summed
  - name: a new file with a flag
    task: {copy: {src: motd, dest: /opt/c/flagged, attributes: +d, seuser: system_u, selevel: s0}}
    state: lsattr /opt/c/flagged | tr -d -- -
  - name: a directory that may not be written
    task: {copy: {src: motd, dest: /opt/closed/open}, become: false}
    foreseen: false # A dry run does not test permissions.
  - name: written in place
    task: {copy: {src: motd, dest: /opt/closed/open, unsafe_writes: true}, become: false}
    fields: *file
    state: cat /opt/closed/open; ls -A /opt/closed
  - name: a tree
    task: {copy: {src: tree, dest: /opt/c/there, mode: "0640", directory_mode: "0750", group: adm}}
    fields: [dest]
    state: *c
  - name: what a tree holds, with its links
    task: {copy: {src: tree/, dest: /opt/c/linked/, local_follow: false}}
    fields: [dest]
    state: *c
  - name: a tree over directories that exist
    task: {copy: {src: tree, dest: /opt/owned, owner: admin, directory_mode: "0700", local_follow: false}}
    state: cd /opt/owned; find . -printf '%p %y %m %u:%g %l\n' | sort
  - name: a file on the host
    task: {copy: {src: /opt/source/x, dest: /opt/c/x, remote_src: true}}
    fields: [src, dest, checksum, mode, owner]
  - name: a file on the host, over another
    task: {copy: {src: /opt/source/x, dest: /opt/c/private, remote_src: true}}
    fields: *file
    ours: {mode: "0640"} # Ansible gives it the source's mode, against its manual, which can open a private file.
  - name: a tree on the host
    task: {copy: {src: /opt/source, dest: /opt/c/there, remote_src: true}}
    state: &remote cd /opt/c/there/source && find . -printf '%p %y %m %u:%g %l\n' | sort
  - name: a tree on the host, with another owner
    task: {copy: {src: /opt/source/, dest: /opt/c/there/source, remote_src: true, owner: admin}}
    state: *remote
  - name: a tree on the host, under a new name
    task: {copy: {src: /opt/source/sub/, dest: /opt/c/renamed, remote_src: true}}
    state: stat -c '%n %a' /opt/c/renamed /opt/c/renamed/*
  - name: a tree on the host, into a new directory
    task: {copy: {src: /opt/source/sub/, dest: /opt/c/place/, remote_src: true}}
    state: stat -c '%n %a' /opt/c/place /opt/c/place/*
  - name: a missing source on the host
    task: {copy: {src: /opt/none, dest: /opt/c/none, remote_src: true}}

  - name: a template
    task: {template: {src: nodes.j2, dest: /opt/t/nodes, mode: "0640", group: adm, validate: grep -q Last %s}}
    fields: *file
    state: cat /opt/t/nodes
  - name: other handling of blanks
    task: {template: {src: nodes.j2, dest: /opt/t/nodes, trim_blocks: false, lstrip_blocks: true, backup: true}}
    fields: [checksum, backup_file is defined]
  - name: other line endings, into a directory
    task: {template: {src: nodes.j2, dest: /opt/t, newline_sequence: '\r\n'}}
    fields: *file
    state: cat -A /opt/t/nodes.j2
  - name: other delimiters
    task:
      template:
        src: delimiters.j2
        dest: /opt/t/delimiters
        variable_start_string: "[["
        variable_end_string: "]]"
        block_start_string: "<%"
        block_end_string: "%>"
        comment_start_string: "<#"
        comment_end_string: "#>"
    state: cat -A /opt/t/delimiters
  - name: Latin-1
    task: {template: {src: umlaut.j2, dest: /opt/t/umlaut, output_encoding: latin-1}}
    state: &bytes od -An -tx1 /opt/t/umlaut
  - name: UTF-16
    task: {template: {src: umlaut.j2, dest: /opt/t/umlaut, output_encoding: utf-16}}
    state: *bytes
  - name: UTF-8 with a signature
    task: {template: {src: umlaut.j2, dest: /opt/t/umlaut, output_encoding: utf-8-sig}}
    state: *bytes
  - name: text that the encoding cannot hold
    task: {template: {src: umlaut.j2, dest: /opt/t/umlaut, output_encoding: ascii}}
  - name: a template with every shared parameter
    task:
      template:
        src: umlaut.j2
        dest: /opt/t/shared
        attributes: d
        follow: true
        force: false
        seuser: system_u
        serole: object_r
        setype: etc_t
        selevel: s0
        unsafe_writes: true
    fields: *file
    state: lsattr /opt/t/shared | tr -d -- -
  - name: an undefined variable
    task: {template: {src: undefined.j2, dest: /opt/t/undefined}}

  - name: fragments
    task: {assemble: {src: /opt/parts, dest: /opt/t/all, mode: "0640"}}
    fields: [src, dest, checksum, mode, size, msg]
    state: &all cat -A /opt/t/all
  - name: some fragments, with a delimiter
    task:
      assemble: {src: /opt/parts, dest: /opt/t/all, regexp: "[fn]$", ignore_hidden: true, delimiter: '\n#\x41\\n', backup: true}
    fields: [checksum, backup_file is defined]
    state: *all
  - name: fragments of the playbook
    task: {assemble: {src: parts, dest: /opt/t/all, remote_src: false, delimiter: "--"}}
    fields: *file
    state: *all
  - name: no fragments
    task: {assemble: {src: /opt/none, dest: /opt/t/all}}
