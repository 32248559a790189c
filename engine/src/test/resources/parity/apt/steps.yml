packages: [busybox]
for_ansible: [debconf-utils, gpg, xz-utils]
prepare: sh /srv/shared/apt/prepare.sh
restored: debconf-show lab | sort; ls /etc/apt/sources.list.d /etc/apt/trusted.gpg.d
steps:
  - name: a refresh
    task: {apt: {update_cache: true}}
    fields: [cache_updated]
    repeated: false
  - name: an index that is fresh enough
    task: {apt: {update_cache: true, cache_valid_time: 3600}}
    fields: [cache_updated]
  - name: an install
    task: {apt: {name: [app, held], install_recommends: false, policy_rc_d: 101, dpkg_options: "force-confnew"}}
    fields: &fields [cache_updated, "stdout is search('Setting up')"]
    state: &state >-
      dpkg-query -W -f '${Section} ${Package} ${Version} ${db:Status-Abbrev}\n' | sed -n 's/^science //p';
      apt-mark -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= showauto libapp glue; ls /usr/sbin/policy-rc.d
  - name: a name that the index lacks
    task: {apt: {name: nonesuch}}
  - name: autoremove leaves a task with a name alone
    task: {apt: {name: extra, state: absent, autoremove: true}}
  - name: a dependency that is named is kept
    task: {apt: {name: libapp}}
    state: *state
  - name: a virtual package, through package
    task: {package: {name: webserver, state: present}}
    state: *state
  - name: package with apt's own parameters
    task: {package: {name: tool, use: apt, cache_valid_time: 3600, force_apt_get: true}}
    state: *state
  - name: a removal that is forbidden
    task: {apt: {name: rival, fail_on_autoremove: true}}
    state: *state
  - name: a minimum that cannot be had
    task: {apt: {name: app>=2.0}}
    fields: ["msg is search('no available installation candidate')"]
  - name: a source
    task: {apt_repository: {repo: "deb [trusted=yes] http://127.0.0.1:8000/updates ./"}}
    fields: [sources_added]
  - name: a minimum
    task: {apt: {name: app>=1.5, default_release: updates}}
    state: *state
  - name: an older version is refused
    task: {apt: {name: app=1.0}}
    state: *state
    foreseen: false # apt-get refuses only when it is to act.
  - name: an older version is allowed
    task: {apt: {name: app=1.*, allow_downgrade: true, install_recommends: false}}
    state: *state
  - name: only what is installed
    task: {apt: {name: [tool, extra], state: latest, only_upgrade: true}}
    state: *state
  - name: hold one
    task: {command: apt-mark hold held}
    repeated: false
  - name: an upgrade
    task: {apt: {upgrade: dist}}
    fields: ["msg is search('1 upgraded')", "stdout is search('1 upgraded')"]
    state: *state
  - name: nothing to upgrade
    task: {apt: {name: "*", state: latest}}
    fields: ["msg is search('0 upgraded')", "stdout is search('0 upgraded')"]
  - name: a held package is allowed
    task: {apt: {name: held, state: latest, allow_change_held_packages: true}}
    state: *state
  - name: force
    task: {apt: {name: held=1.0, force: true, allow_unauthenticated: true}}
    state: *state
  - name: a file
    task: {apt: {deb: /opt/www/files/loose_1.0.deb}}
    fields: ["stdout is search('Setting up loose')"]
    state: &packages dpkg-query -W -f '${Section} ${Package} ${Version} ${db:Status-Abbrev}\n' | sed -n 's/^science //p'
  - name: a URL
    task: {apt: {deb: "http://127.0.0.1:8000/files/remote_1.0.deb"}}
    state: *packages
  - name: a URL with nothing
    task: {apt: {deb: "http://127.0.0.1:8000/files/none.deb"}}
  - name: what a build needs
    task: {apt: {name: thing, state: build-dep}}
    state: *packages
  - name: break a dependency
    task: {command: dpkg --force-depends -i /opt/www/files/broken_1.0.deb}
    repeated: false
  - name: mend it
    task: {apt: {name: plugin-b, state: fixed}}
    state: *packages
  - name: a pattern
    task: {apt: {name: "plugin-*"}}
    state: *packages
  - name: facts
    task: {package_facts: {manager: auto}}
    fields: [ansible_facts.packages.app, ansible_facts.packages.remote, "ansible_facts.packages.dpkg[0].category", ansible_facts.packages.rival]
  - name: facts as variables
    task: {debug: {msg: "{{ packages.tool[0].version }} {{ 'tool' in ansible_facts.packages }}"}}
    fields: [msg]
  - name: facts of a manager that is not there
    task: {package_facts: {manager: rpm}}
  - name: removal
    task: {apt: {name: [broken, tool], state: absent}}
    state: *packages
  - name: purge
    task: {package: {name: tool, state: absent, purge: true}}
    state: *packages
  - name: leave one unneeded
    task: {command: apt-mark auto plugin-a}
    repeated: false
  - name: autoremove
    task: {apt: {autoremove: true, purge: true}}
    fields: ["stdout is search('plugin-a')"]
    state: ls /etc/plugin-*
  - name: leave an obsolete file
    task: {command: cp /opt/www/files/remote_1.0.deb /var/cache/apt/archives/gone_1.0_all.deb}
    repeated: false
  - name: autoclean
    task: {apt: {autoclean: true}}
    state: ls /var/cache/apt/archives/gone*
  - name: clean
    task: {apt: {clean: true}}
    state: ls /var/cache/apt/archives

  - name: a new answer
    task: {debconf: {name: lab, question: lab/host, vtype: string, value: "it's #1 $HOME"}}
    fields: &answers [current, previous, msg]
    state: &debconf debconf-show lab | sort
  - name: another answer
    task: {debconf: {pkg: lab, setting: lab/host, vtype: string, answer: head}}
    fields: *answers
    state: *debconf
  - name: a boolean that stays unseen
    task: {debconf: {name: lab, question: lab/accept, vtype: boolean, value: true, unseen: true}}
    fields: *answers
    state: *debconf
  - name: several choices
    task: {debconf: {name: lab, question: lab/locales, vtype: multiselect, value: [en_US UTF-8, de_DE UTF-8]}}
    fields: *answers
    state: *debconf
  - name: the answers
    task: {debconf: {name: lab}}
    fields: *answers
  - name: a password that is set
    task: {debconf: {name: vault, question: vault/word, vtype: password, value: sesame}}
    fields: *answers
  - name: a question without a type
    task: {debconf: {name: lab, question: lab/host, value: other}}

  - name: a key, where there is no apt-key
    task: {apt_key: {file: /srv/shared/apt/site.asc}}
    ours: {changed: true, failed: false} # Ansible needs apt-key, which Debian 13 lacks.
  - name: a source that needs that key
    task: {apt_repository: {repo: "deb http://127.0.0.1:8000/signed ./", filename: signed, update_cache_retries: 1}}
    ours: {changed: true, failed: false} # As above.
