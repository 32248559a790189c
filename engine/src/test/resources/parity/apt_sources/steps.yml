suite: bookworm # The last with apt-key.
packages: [busybox, gnupg]
for_ansible: [python3-debian]
prepare: |
  mkdir -p /opt/www/signed /opt/www/pks
  cd /opt/www
  cp /srv/shared/apt_sources/*.asc .
  cp /srv/shared/apt_sources/InRelease signed/
  : >signed/Packages
  gpg --dearmor <site.asc >site.gpg
  cp other.asc pks/lookup
  gpg --dearmor <expired.asc >/etc/apt/trusted.gpg.d/aged.gpg
  printf '# deb [trusted=yes]\thttp://127.0.0.1:8000/old ./\n' >/etc/apt/sources.list.d/old.list
  gpg --dearmor <expired.asc >/etc/apt/keyrings/aged.gpg
  systemd-run -q -p Type=forking busybox httpd -p 127.0.0.1:8000 -h /opt/www
restored: find /etc/apt -type f -exec cksum {} + | sort
steps:
  - name: a source whose key is missing is taken out again
    task: {apt_repository: {repo: "deb http://127.0.0.1:8000/signed ./", update_cache_retries: 1}}
    fields: ["msg is search('Failed to update apt cache')"]
    state: &lists cd /etc/apt/sources.list.d; stat -c '%n %a' *.list; grep '^deb' *.list | tr '\t' ' '
    foreseen: false # A dry run refreshes nothing.
  - name: a key from a URL
    task: {apt_key: {url: "http://127.0.0.1:8000/site.asc"}}
    fields: &key [id, key_id, fp, short_id, before | sort, "after | default([]) | sort"]
    state: &keys >-
      cat /etc/apt/trusted.gpg /etc/apt/trusted.gpg.d/*.gpg | gpg --homedir /tmp --show-keys --with-colons 2>/dev/null |
      awk -F: '/^pub/ { valid = $2 } /^uid/ && $10 !~ /Debian/ { print $10, valid }' | sort
  - name: with its id, it is not fetched
    task: {apt_key: {url: "http://127.0.0.1:8000/none", id: "0xe6ffb290bc0e96c58c0384cd7a3d53976550f624"}}
    fields: *key
  - name: a source
    task: {apt_repository: {repo: "deb  http://127.0.0.1:8000/signed ./  # the site's"}}
    fields: &source [repo, state, sources_added, sources_removed]
    state: *lists
  - name: a file and a mode
    task: {apt_repository: {repo: "deb [arch=amd64] http://127.0.0.1:8000/a stable main", filename: site, mode: "0640", update_cache: false}}
    fields: *source
    state: *lists
  - name: a second line
    task: {apt_repository: {repo: "deb-src http://127.0.0.1:8000/a stable main", filename: site, update_cache: false}}
    fields: *source
    state: *lists
  - name: a name without the login
    task: {apt_repository: {repo: "deb [arch=amd64] http://me:word@127.0.0.1:8000/b/c.d/ stable main", update_cache: false}}
    fields: *source
    state: *lists
  - name: a line that is commented out
    task: {apt_repository: {repo: "deb [trusted=yes] http://127.0.0.1:8000/old ./", update_cache: false}}
    fields: *source
    state: *lists
  - name: one line of two goes
    task: {apt_repository: {repo: "deb-src http://127.0.0.1:8000/a stable main", state: absent, update_cache: false}}
    fields: *source
    state: *lists
  - name: a file goes with its last line
    task: {apt_repository: {repo: "deb http://127.0.0.1:8000/signed ./", state: absent, update_cache: false}}
    fields: *source
    state: *lists
  - name: no source
    task: {apt_repository: {repo: "http://127.0.0.1:8000/a"}}
  - name: a PPA that is not there
    task: {apt_repository: {repo: "ppa:lab/tools", codename: noble, state: absent}}
    fields: *source

  - name: a key as text
    task: {apt_key: {data: "{{ lookup('file', 'other.asc') }}"}}
    fields: *key
    state: *keys
  - name: removal by a short id
    task: {apt_key: {id: "976E76D5", state: absent}}
    fields: *key
    state: *keys
  - name: a key from a server
    task: {apt_key: {id: "9D6B1D44870F4009DC025B3BD1A30501976E76D5", keyserver: "hkp://127.0.0.1:8000"}}
    fields: *key
    state: *keys
  - name: a server needs an id
    task: {apt_key: {keyserver: "hkp://127.0.0.1:8000"}}
  - name: a binary file, into a keyring
    task: {apt_key: {file: /opt/www/site.gpg, keyring: /etc/apt/keyrings/mine.gpg}}
    fields: *key
    state: &keyring gpg --homedir /tmp --show-keys --with-colons /etc/apt/keyrings/[am]*.gpg 2>/dev/null | grep ^pub | cut -d':' -f2,5
  - name: an expired key is renewed
    task: {apt_key: {file: /opt/www/renewed.asc, keyring: /etc/apt/keyrings/aged.gpg}}
    fields: *key
    state: *keyring
  - name: a key that is not the one named
    task: {apt_key: {file: /opt/www/site.asc, id: DEADBEEFDEADBEEF}}
    ours: {changed: false, changed again: false} # Ansible trusts the wrong key first, and then fails.
    state: *keys
  - name: no key
    task: {apt_key: {file: /etc/hostname}}
  - name: removal by URL
    task: {apt_key: {url: "http://127.0.0.1:8000/site.asc", state: absent}}
    fields: *key
    state: *keys

  - name: a source with a key from a URL
    task:
      deb822_repository: {name: The Site_1.0, uris: "http://127.0.0.1:8000/signed", suites: ./, signed_by: "http://127.0.0.1:8000/site.asc"}
    fields: &deb822 [repo, dest, key_filename]
    state: &sources cd /etc/apt; stat -c '%n %a' sources.list.d/*.sources keyrings/the*; cat sources.list.d/*.sources; cksum keyrings/the*
  - name: a binary key, and all fields
    task:
      deb822_repository:
        name: The Site_1.0
        types: [deb, deb-src]
        uris: ["http://127.0.0.1:8000/a", "http://127.0.0.1:8000/b"]
        suites: stable
        components: main,contrib
        architectures: [amd64]
        languages: [en]
        targets: [Packages]
        signed_by: "http://127.0.0.1:8000/site.gpg"
        enabled: false
        trusted: false
        pdiffs: true
        by_hash: true
        check_date: false
        check_valid_until: false
        date_max_future: 60
        inrelease_path: InRelease
        allow_weak: false
        allow_insecure: false
        allow_downgrade_to_insecure: false
        mode: "0640"
    fields: *deb822
    state: *sources
  - name: a key in the file
    task: {deb822_repository: {name: inline, uris: "http://127.0.0.1:8000/signed", suites: ./, signed_by: "{{ lookup('file', 'site.asc') }}"}}
    fields: *deb822
    state: *sources
  - name: a key on the host
    task: {deb822_repository: {name: inline, uris: "http://127.0.0.1:8000/signed", suites: ./, signed_by: /opt/www/site.gpg}}
    fields: *deb822
    state: *sources
  - name: a key that cannot be fetched
    task: {deb822_repository: {name: lost, uris: "http://127.0.0.1:8000/a", suites: ./, signed_by: "http://127.0.0.1:8000/none"}}
    state: *sources
  - name: a source goes with its keys
    task: {deb822_repository: {name: The Site_1.0, state: absent}}
    fields: *deb822
    state: *sources
