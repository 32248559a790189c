packages: [git]
prepare: |
  mkdir -p /opt/ini /opt/data /opt/temp /opt/git /srv/git
  cd /opt/ini
  printf 'top = 1\n\n[a]\n# about x\nx=1\n;y = 2\nz\t=\t3\nflag\n\n# the end\n[ b ] ; two\nk = 1\nk = 2\nk = 3\nkey = 4' >site.ini
  printf '[peer]\nkey = a\n[peer]\nkey = b\n' >peers.ini
  printf '[a]\r\nx = 1\r\n' >dos.ini
  echo '[a]' >real.ini; ln -s real.ini link.ini; ln -s real.ini other.ini
  echo data >/opt/data/file; seq 1500000 >/opt/data/large; : >/opt/data/empty; ln -s file /opt/data/link
  export GIT_AUTHOR_DATE='2020-01-01 00:00 +0000' GIT_COMMITTER_DATE='2020-01-01 00:00 +0000'
  git config --system user.name Lab; git config --system user.email lab@localhost
  git config --system protocol.file.allow always
  commit() { echo "$1" >file; git add .; git commit -qm "$1"; }
  git init -q -b main /srv/git/library; cd /srv/git/library; commit library
  git init -q -b main /srv/git/tool; cd /srv/git/tool
  commit one; git tag v1; commit two; git tag -a -m two v2
  git checkout -qb topic; commit topic
  git checkout -q --detach; commit proposed; git update-ref refs/pull/1/head HEAD
  git checkout -qb nested main; git submodule -q add /srv/git/library library; commit nested
  git checkout -q main; rm -rf library; commit three
  git clone -q --mirror /srv/git/tool /srv/git/mirror
  git clone -q -b topic file:///srv/git/tool /opt/git/old
restored: |
  cd /opt/ini; ls -l --time-style=+ . /opt/temp; cat ./*
  cd /opt/git/old; git rev-parse HEAD; git symbolic-ref HEAD; git remote -v; cat file
steps:
  - name: the last line gets its end
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: x, value: 1, no_extra_spaces: true}}
    fields: &ini [msg, path, mode, owner, rc]
    state: &site cat -A /opt/ini/site.ini
  - name: spaces that do not count
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: z, value: 3, ignore_spaces: true}}
    fields: *ini
    state: *site
  - name: spaces that count
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: x, value: 1}}
    fields: *ini
    state: *site
  - name: a new value, and a mode
    task:
      ini_file: {path: /opt/ini/site.ini, section: a, option: x, value: true, mode: "0640", owner: admin, group: admin}
    fields: *ini
    state: *site
  - name: a comment is left
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: "y", value: 5, modify_inactive_option: false}}
    fields: *ini
    state: *site
  - name: a comment is taken
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: "y", value: 2}}
    fields: *ini
    state: *site
  - name: a new option
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: "a.b[0]", value: "$1 \\ ; x=y"}}
    fields: *ini
    state: *site
  - name: an empty value
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: none, value: ""}}
    fields: *ini
    state: *site
  - name: no value
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: alone, allow_no_value: true}}
    fields: *ini
    state: *site
  - name: a value goes
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: z, allow_no_value: true}}
    fields: *ini
    state: *site
  - name: a value comes
    task: {ini_file: {path: /opt/ini/site.ini, section: a, option: flag, value: "on"}}
    fields: *ini
    state: *site
  - name: one more value
    task: {ini_file: {path: /opt/ini/site.ini, section: b, option: k, values: [2, 4, 4, 5], exclusive: false}}
    fields: *ini
    state: *site
  - name: one value less
    task: {ini_file: {path: /opt/ini/site.ini, section: b, option: k, value: 4, exclusive: false, state: absent}}
    fields: *ini
    state: *site
  - name: these values only
    task: {ini_file: {path: /opt/ini/site.ini, section: b, option: k, values: [3, 9]}}
    fields: *ini
    state: *site
  - name: before the sections
    task: {ini_file: {path: /opt/ini/site.ini, option: second, value: 2}}
    fields: *ini
    state: *site
  - name: a new section
    task: {ini_file: {path: /opt/ini/site.ini, section: c d, option: k, values: [1, 2]}}
    fields: *ini
    state: *site
  - name: only a section
    task: {ini_file: {path: /opt/ini/site.ini, section: empty, allow_no_value: true}}
    fields: *ini
    state: *site
  - name: an option goes
    task: {ini_file: {path: /opt/ini/site.ini, section: b, option: k, state: absent}}
    fields: *ini
    state: *site
  - name: a section goes
    task: {ini_file: {path: /opt/ini/site.ini, section: a, state: absent, backup: true}}
    fields: [msg, backup_file is defined]
    state: *site
  - name: a section that is not there
    task: {ini_file: {path: /opt/ini/site.ini, section: none, option: k, state: absent}}
    fields: *ini
    state: *site
  - name: a value is needed
    task: {ini_file: {path: /opt/ini/site.ini, section: b, option: k}}
    state: *site
  - name: the second section of a name
    task:
      ini_file: {path: /opt/ini/peers.ini, section: peer, section_has_values: [{option: key, value: b}], option: ip, value: 2}
    fields: *ini
    state: &peers cat -A /opt/ini/peers.ini
  - name: a third section of that name
    task:
      ini_file: {path: /opt/ini/peers.ini, section: peer, section_has_values: [{option: key, values: [c]}], option: ip, value: 3}
    fields: *ini
    state: *peers
  - name: the first section of that name goes
    task:
      ini_file: {path: /opt/ini/peers.ini, section: peer, section_has_values: [{option: key, value: a}], state: absent}
    fields: *ini
    state: *peers
  - name: a new file
    task: {ini_file: {path: /opt/ini/sub/new.ini, section: a, option: x, value: 1}}
    fields: *ini
    state: &sub-new cat -A /opt/ini/sub/new.ini
  - name: a new file without sections
    task: {ini_file: {path: /opt/ini/flat.ini, option: x, value: 1}}
    fields: *ini
    state: &flat cat -A /opt/ini/flat.ini
  - name: a file that must exist
    task: {ini_file: {path: /opt/ini/none.ini, section: a, option: x, value: 1, create: false}}
    fields: [rc]
    state: &none cat -A /opt/ini/none.ini
  - name: nothing to remove from no file
    task: {ini_file: {path: /opt/ini/none.ini, section: a, state: absent}}
    fields: [msg]
    state: *none
  - name: CRLF, and no change
    task: {ini_file: {path: /opt/ini/dos.ini, section: a, option: x, value: 1}}
    fields: *ini
    state: &dos cat -A /opt/ini/dos.ini
  - name: CRLF, and a change
    task: {ini_file: {path: /opt/ini/dos.ini, section: a, option: k, value: 2}}
    fields: *ini
    state: *dos
    ours: {host: ["[a]^M$", "x = 1^M$", "k = 2^M$"]} # Ansible turns every ending into LF.
  - name: a link is followed
    task: {ini_file: {path: /opt/ini/link.ini, section: a, option: x, value: 1, follow: true}}
    fields: [msg]
    state: &link cd /opt/ini; stat -c '%n %F' real.ini link.ini other.ini; cat real.ini link.ini
  - name: a link is replaced
    task: {ini_file: {path: /opt/ini/link.ini, section: a, option: x, value: 2}}
    fields: [msg]
    state: *link
  - name: nothing is fetched yet
    task:
      file: {path: "{{ playbook_dir }}/fetched", state: absent}
      delegate_to: localhost
      become: false
      changed_when: false
  - name: below the host's name
    task: {fetch: {src: /opt/data/file, dest: fetched}}
    fields: &fetched ["dest | replace(playbook_dir, '')", checksum, md5sum, remote_checksum]
  - name: it is there already
    task: {fetch: {src: /opt/data/file, dest: fetched/}}
    fields: [file, checksum, md5sum]
  - name: flat, into a folder
    task: {fetch: {src: /opt/data/link, dest: "{{ playbook_dir }}/fetched/flat/", flat: true}}
    fields: *fetched
  - name: flat, over a file
    task: {fetch: {src: /opt/data/large, dest: fetched/flat/link, flat: true}}
    fields: *fetched
  - name: an empty file
    task: {fetch: {src: /opt/data/empty, dest: fetched/empty, flat: true, validate_checksum: false}}
    fields: *fetched
  - name: flat, onto a folder
    task: {fetch: {src: /opt/data/file, dest: fetched/flat, flat: true}}
  - name: a missing file
    task: {fetch: {src: /opt/data/none, dest: fetched}}
  - name: a file that may be missing
    task: {fetch: {src: /opt/data/none, dest: fetched, fail_on_missing: false}}
    fields: [file, msg]
  - name: a directory
    task: {fetch: {src: /opt/data, dest: fetched}}
  - name: what was fetched
    task:
      shell: {cmd: "find . -type f | sort | xargs cksum", chdir: "{{ playbook_dir }}/fetched"}
      delegate_to: localhost
      become: false
      changed_when: false
    fields: [stdout_lines]
  - name: a temporary file
    task: {tempfile: {}}
    fields: &made ["path | regex_replace('[a-z0-9_]{8}', 'X')", state, mode, owner]
  - name: a temporary file with a name
    task: {tempfile: {path: /opt/temp, prefix: a b., suffix: .conf}}
    fields: *made
    state: &temp "find /opt/temp -mindepth 1 -printf '%f %y %m %u\\n' | sed -E 's/[a-z0-9_]{8}/X/' | sort"
  - name: a temporary directory
    task: {tempfile: {state: directory}, environment: {TMPDIR: /opt/temp}}
    fields: *made
    state: *temp
  - name: a temporary file in no directory
    task: {tempfile: {path: /opt/none}}
  - name: a clone
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool}}
    fields: &git [before, after, remote_url_changed, submodules_changed]
    state: &git-tool sh /srv/shared/ini-fetch-git/checkout.sh tool
  - name: a branch
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, version: topic}}
    fields: *git
    state: *git-tool
  - name: HEAD stays on that branch
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool}}
    fields: *git
    state: *git-tool
  - name: a tag
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, version: v1}}
    fields: *git
    state: *git-tool
  - name: an annotated tag
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, version: v2}}
    fields: *git
    state: *git-tool
  - name: HEAD is the default branch again
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool}}
    fields: *git
    state: *git-tool
  - name: a commit
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, version: c757695dbf9ff7233721b9c58bcebb490f85c648}}
    fields: *git
    state: *git-tool
  - name: a short commit
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, version: "c757695d"}}
    fields: *git
    state: *git-tool
  - name: no update
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, version: topic, update: false}}
    fields: *git
    state: *git-tool
  - name: a version that is not there
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, version: none}}
    state: *git-tool
    foreseen: false # It may be a name that only the checkout knows.
  - name: a refspec
    task:
      git: {repo: /srv/git/tool, dest: /opt/git/tool, version: pull, refspec: "+refs/pull/1/head:refs/heads/pull"}
    fields: *git
    state: *git-tool
    repeated: false
  - name: back to the main branch
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, version: main}}
    fields: *git
    state: *git-tool
  - name: somebody edits a file
    task: {shell: {cmd: "echo edited >/opt/git/tool/file; touch /opt/git/tool/untracked"}}
    repeated: false
  - name: local changes
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool}}
    fields: [before, "msg is search('Local modifications exist')"]
    state: *git-tool
  - name: local changes are discarded
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool, force: true}}
    fields: *git
    state: *git-tool
  - name: a shallow clone of a tag
    task: {git: {repo: /srv/git/tool, dest: /opt/git/shallow, version: v2, depth: 1}}
    fields: *git
    state: &git-shallow sh /srv/shared/ini-fetch-git/checkout.sh shallow
  - name: a shallow clone moves to a branch
    task: {git: {repo: /srv/git/tool, dest: /opt/git/shallow, version: topic, depth: 1}}
    fields: *git
    state: *git-shallow
  - name: a single branch, under another remote
    task:
      git: {repo: /srv/git/tool, dest: /opt/git/single, version: topic, single_branch: true, remote: upstream, umask: "027"}
    fields: *git
    state: &git-single sh /srv/shared/ini-fetch-git/checkout.sh single
  - name: a clone at a commit
    task:
      git: {repo: /srv/git/tool, dest: /opt/git/pinned, version: c757695dbf9ff7233721b9c58bcebb490f85c648, depth: 1, accept_newhostkey: true, key_file: /root/key}
    fields: *git
    state: &git-pinned sh /srv/shared/ini-fetch-git/checkout.sh pinned
  - name: submodules are left out
    task: {git: {repo: /srv/git/tool, dest: /opt/git/nested, version: nested, recursive: false}}
    fields: *git
    state: &git-nested sh /srv/shared/ini-fetch-git/checkout.sh nested
  - name: submodules come
    task: {git: {repo: /srv/git/tool, dest: /opt/git/nested, version: nested}}
    fields: *git
    state: *git-nested
  - name: a clone with submodules
    task: {git: {repo: /srv/git/tool, dest: /opt/git/whole, version: nested}}
    fields: *git
    state: &git-whole sh /srv/shared/ini-fetch-git/checkout.sh whole
  - name: a bare clone
    task: {git: {repo: /srv/git/tool, dest: /opt/git/bare, bare: true}}
    fields: *git
    state: &git-bare sh /srv/shared/ini-fetch-git/checkout.sh bare
  - name: no clone
    task: {git: {repo: /srv/git/tool, dest: /opt/git/none, clone: false, version: v2}}
    fields: *git
    state: &git-none sh /srv/shared/ini-fetch-git/checkout.sh none
  - name: no repository
    task: {git: {repo: /srv/git/none, dest: /opt/git/none}}
    state: *git-none
  - name: another URL and branch
    task: {git: {repo: /srv/git/mirror, dest: /opt/git/old, version: main}}
    fields: *git
    state: &git-old sh /srv/shared/ini-fetch-git/checkout.sh old
  - name: the repository moves on
    task:
      shell: {cmd: "cd /srv/git/tool; echo four >file; GIT_AUTHOR_DATE='2020-01-02 00:00 +0000' GIT_COMMITTER_DATE='2020-01-02 00:00 +0000' git commit -qam four"}
    repeated: false
  - name: an update
    task: {git: {repo: /srv/git/tool, dest: /opt/git/tool}}
    fields: *git
    state: *git-tool
  - name: an update of a bare clone
    task: {git: {repo: /srv/git/tool, dest: /opt/git/bare, bare: true}}
    fields: *git
    state: *git-bare
