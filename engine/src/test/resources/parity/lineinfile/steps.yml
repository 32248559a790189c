# lineinfile, blockinfile and replace.
packages: [e2fsprogs]
prepare: |
  mkdir /opt/e; cd /opt/e
  printf '# Port 22\nPort 22\n\tUser a\nPort 23\nUser b\nlast' >lines
  printf 'one\r\ntwo\r\nthree\r\n' >dos
  printf 'top\n[a]\nx=1\n[b]\nx=2\n[c]\nx=3' >blocks; cp blocks text
  printf 'Gr\366\337e\n' >latin; : >empty; ln -s lines link; chmod 640 lines
restored: cd /opt/e; find . -printf '%p %y %m %u:%g %l\n' -type f -exec cksum {} + | sort
steps:
  - name: a line at the end
    task: {lineinfile: {path: /opt/e/lines, line: end}}
    fields: &said [msg, backup, found]
    state: &lines cat -A /opt/e/lines
  - name: the last match is replaced, through a link
    task: {lineinfile: {dest: /opt/e/link, regexp: ^Port, line: Port 24, backup: true, validate: grep -q 24 %s}}
    fields: [msg, "backup | regex_replace('[.].*')"]
    ours: # The backup lies beside the file, so that none is left in a directory of links such as sites-enabled.
      "backup | regex_replace('[.].*')": /opt/e/lines
    state: cat -A /opt/e/lines; stat -c '%F %a' /opt/e/link /opt/e/lines
  - name: the first match is replaced
    task: {lineinfile: {path: /opt/e/lines, regex: ^Port, line: Port 21, firstmatch: true}}
    state: *lines
  - name: plain text is searched for
    task: {lineinfile: {path: /opt/e/lines, search_string: "User a", line: "\tUser a.*"}}
    state: *lines
  - name: after the last match
    task: {lineinfile: {path: /opt/e/lines, regexp: ^Listen, line: Listen 1, insertafter: Port}}
    state: *lines
  - name: before the first match
    task: {lineinfile: {path: /opt/e/lines, line: "# users", insertbefore: User, firstmatch: true}}
    state: *lines
  - name: at the start
    task: {lineinfile: {path: /opt/e/lines, line: start, insertbefore: BOF}}
    fields: *said
  - name: an anchor that is not there
    task: {lineinfile: {path: /opt/e/lines, line: stray, insertbefore: nothing}}
    state: *lines
  - name: a line that is elsewhere than at its anchor
    task: {lineinfile: {path: /opt/e/lines, line: stray, insertafter: ^start}}
    fields: *said
  - name: a line that lies beyond the first anchor
    task: {lineinfile: {path: /opt/e/lines, line: stray, insertafter: ^start, firstmatch: true}}
    state: *lines
  - name: back references
    task: {lineinfile: {path: /opt/e/lines, regexp: '^(Listen) (?P<n>\d)$', line: '\1 \g<n>0\t#', backrefs: true}}
    fields: *said
    state: *lines
  - name: back references without a match
    task: {lineinfile: {path: /opt/e/lines, regexp: ^nothing, line: never, backrefs: true}}
    fields: *said
  - name: a number as the line
    task: {lineinfile: {path: /opt/e/empty, line: 42, insertafter: EOF}}
    state: cat -A /opt/e/empty
  - name: matching lines are removed
    task: {lineinfile: {path: /opt/e/lines, regexp: Port, state: absent}}
    fields: *said
    state: *lines
  - name: a line with CRLF is removed
    task: {lineinfile: {path: /opt/e/dos, line: two, state: absent}}
    fields: *said
  - name: a line with CRLF is kept
    task: {lineinfile: {path: /opt/e/dos, line: one}}
    fields: *said
    state: cat -A /opt/e/dos
  - name: only the attributes
    task:
      lineinfile:
        path: /opt/e/lines
        line: start
        owner: admin
        group: adm
        mode: "0644"
        attributes: +d
        others: "{{ omit }}"
        seuser: system_u
        serole: object_r
        setype: etc_t
        selevel: s0
        unsafe_writes: true
    state: stat -c '%U:%G %a' /opt/e/lines; lsattr /opt/e/lines | tr -d -- -
  - name: others with a value
    task: {lineinfile: {path: /opt/e/lines, line: start, others: "{{ 'x' }}"}}
  - name: a missing file
    task: {lineinfile: {path: /opt/e/new/file, line: a}}
    fields: [rc]
  - name: nothing to remove from
    task: {lineinfile: {path: /opt/e/new/file, line: a, state: absent}}
    fields: *said
  - name: a new file
    task: {lineinfile: {path: /opt/e/new/file, line: a, create: true, mode: "0640"}}
    fields: ["msg is match('line added')"]
    state: cat /opt/e/new/file; stat -c %a /opt/e/new /opt/e/new/file
  - name: a line in a directory
    task: {lineinfile: {path: /opt/e, line: a}}
    fields: [rc]

  - name: a block at the end
    task: {blockinfile: {path: /opt/e/blocks, block: "one\n  two"}}
    fields: [msg]
    state: &blocks cat -A /opt/e/blocks
  - name: another text stays in its place
    task: {blockinfile: {dest: /opt/e/blocks, content: "three\n\n", insertafter: top, backup: true, mode: "0640"}}
    fields: [backup_file is defined]
    state: *blocks
  - name: a block with its own markers, after a match
    task:
      blockinfile: {path: /opt/e/blocks, block: y=1, marker: "; {mark} y", marker_begin: from, marker_end: to, insertafter: ^x=}
    state: *blocks
  - name: a block between blank lines, before a match
    task:
      blockinfile:
        {path: /opt/e/blocks, block: z=1, marker: "; {mark} z", insertbefore: '^\[b', prepend_newline: true, append_newline: true}
    state: *blocks
  - name: a block after several lines
    task: {blockinfile: {path: /opt/e/blocks, block: w=1, marker: "; {mark} w", insertafter: '(?m)^top\n\[a\]'}}
    state: *blocks
  - name: a block at the start, among CRLF
    task: {blockinfile: {path: /opt/e/dos, block: "a\r\nb\r\n", insertbefore: BOF, validate: grep -q b %s}}
    state: cat -A /opt/e/dos
  - name: a block is removed
    task: {blockinfile: {path: /opt/e/blocks, state: absent}}
    fields: [msg]
    state: *blocks
  - name: an empty block is removed
    task: {blockinfile: {path: /opt/e/blocks, marker: "; {mark} z"}}
    fields: [msg]
    state: *blocks
  - name: a block in a missing file
    task: {blockinfile: {path: /opt/e/other/file, block: a}}
    fields: [rc]
  - name: no block in a missing file
    task: {blockinfile: {path: /opt/e/other/file, state: absent}}
    fields: [rc]
  - name: a block in a new file
    task: {blockinfile: {path: /opt/e/other/file, block: a, create: true, owner: admin, group: adm}}
    state: cat /opt/e/other/file; stat -c '%a %U:%G' /opt/e/other /opt/e/other/file
  - name: a block in a directory
    task: {blockinfile: {path: /opt/e, block: a}}
    fields: [rc]

  - name: every match
    task: {replace: {path: /opt/e/text, regexp: '^x=(\d)$', replace: 'x = \1', backup: true}}
    fields: [msg, rc, backup_file is defined]
    state: &text cat -A /opt/e/text
  - name: between two patterns
    task: {replace: {dest: /opt/e/text, regexp: x, replace: y, after: '\[a\]', before: '\['}}
    fields: [msg]
    state: *text
  - name: before a pattern
    task: {replace: {path: /opt/e/text, regexp: " ", before: '\['}}
    state: *text
  - name: after a pattern that is not there
    task: {replace: {path: /opt/e/text, regexp: x, after: nothing}}
    fields: [rc]
  - name: no match
    task: {replace: {path: /opt/e/text, regexp: nothing}}
    fields: [msg, rc]
  - name: in another encoding
    task: {replace: {path: /opt/e/latin, regexp: öß, replace: üß, encoding: iso-8859-1}}
    state: od -An -tx1 /opt/e/latin
  - name: a group that is not there
    task: {replace: {path: /opt/e/text, regexp: top, replace: '\2'}}
  - name: replacing in a missing file
    task: {replace: {path: /opt/e/none, regexp: a}}
    fields: [rc]
  - name: replacing in a directory
    task: {replace: {path: /opt/e, regexp: a}}
    fields: [rc]
