# Debian 12's dnf and rpm. Ansible would look for apt there, so each task names its back end.
suite: bookworm
packages: [dnf, rpm, createrepo-c, gpg]
prepare: sh /srv/shared/rpm/prepare.sh
restored: ls /etc/yum.repos.d; rpm -q gpg-pubkey; true
steps:
  - name: a repository
    task: {yum_repository: {name: base, description: The base, baseurl: "file:///opt/base", gpgcheck: false, file: lab}}
    fields: &repository [repo, state]
    state: &files cd /etc/yum.repos.d; stat -c '%n %a' *; cat *
  - name: a second in the file, with many settings
    task:
      yum_repository:
        name: updates
        description: Updates
        file: lab
        baseurl: ["file:///opt/updates", "file:///opt/updates/"]
        gpgkey: ["file:///opt/a", "file:///opt/b"]
        gpgcheck: false
        enabled: false
        exclude: [kernel*, slurm]
        username: me
        proxy: _none_
        priority: 99
        async: true
        keepalive: false
        http_caching: all
        deltarpm_percentage: "0"
        mode: "0640"
    fields: *repository
    state: *files
  - name: a repository with no address
    task: {yum_repository: {name: lost, description: Lost}}
  - name: a key
    task: {rpm_key: {key: /srv/shared/rpm/key.asc, fingerprint: "9D6B1D44870F4009DC025B3BD1A30501976E76D5"}}
    state: &keys rpm -q gpg-pubkey
  - name: a key that is not there
    task: {rpm_key: {key: /opt/none.asc}}

  - name: an install
    task: {dnf: {name: [app, timed, tool], install_weak_deps: false, update_cache: true, nobest: true, use_backend: dnf4}}
    fields: &fields [rc, msg, results | sort]
    state: &state rpm -qa | sort
  - name: nothing to do
    task: {yum: {name: app, state: installed, use_backend: dnf4}}
    fields: *fields
  - name: a name that the index lacks
    task: {dnf: {name: nonesuch, use_backend: dnf4}}
  - name: updates
    task: {yum: {list: updates, enablerepo: updates, use_backend: dnf4}}
    fields: ["results | sort(attribute='name')"]
  - name: the latest, with an exception
    task: {yum: {name: "*", state: latest, enablerepo: updates, disablerepo: base, exclude: tool, use_backend: dnf4}}
    fields: *fields
    state: *state
  - name: an older version
    task: {dnf: {name: app-1.0, allow_downgrade: true, install_weak_deps: false, use_backend: dnf4}}
    fields: *fields
    state: *state
  - name: a conflict
    task: {dnf: {name: rival, use_backend: dnf4}}
    state: *state
  - name: a conflict that may be resolved
    task: {dnf: {name: rival, allowerasing: true, use_backend: dnf4}}
    fields: *fields
    state: *state
  - name: an unsigned file
    task: {dnf: {name: /opt/files/loose-1.0.rpm, disable_gpg_check: true, use_backend: dnf4}}
    state: *state
  - name: only a download
    task: {dnf: {name: spare, download_only: true, download_dir: /opt/fetched, use_backend: dnf4}}
    fields: *fields
    state: ls /opt/fetched; rpm -q spare
  - name: through package
    task: {package: {name: extra, use: dnf, enablerepo: updates}}
    fields: *fields
    state: *state
  - name: facts
    task: {package_facts: {manager: dnf}}
    fields: [ansible_facts.packages]
  - name: facts of all managers
    task: {package_facts: {strategy: all}}
    fields: [ansible_facts.packages.timed, "ansible_facts.packages.dpkg[0].source"]
  - name: removal
    task: {dnf: {name: app, state: absent, autoremove: true, use_backend: dnf4}}
    fields: *fields
    state: *state
  - name: a key goes
    task: {rpm_key: {key: "976E76D5", state: absent}}
    state: *keys
  - name: a repository goes
    task: {yum_repository: {name: updates, file: lab, state: absent}}
    fields: *repository
    state: *files
