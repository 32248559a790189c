- hosts: all
  become: true
  gather_facts: false
  vars:
    use: dnf
  tasks:
    - rpm_key: {key: /opt/key.asc}
    - import_tasks: repository.yml
      vars: {repository: base}
    - yum_repository: {name: updates, description: Updates, baseurl: "file:///opt/updates", enabled: false}

    - {dnf: {name: [app, old-tool, pinned], install_weak_deps: false, update_cache: true}, register: plain}
    - {yum: {name: pinned-1.0}, register: held}
    - {yum: {name: pinned<1.1, allow_downgrade: true}, register: older}
    - {dnf: {list: updates, enablerepo: updates}, register: listed}
    - {dnf: {name: "*", state: latest, enablerepo: updates, exclude: [pinned]}, register: everything}
    - {dnf: {name: app, state: removed, autoremove: true}, register: removed}
    - {dnf: {name: hammer, state: latest, update_only: true}, register: only}
    - {dnf: {list: repos, disablerepo: "*", enablerepo: updates}, register: repositories}
    - {dnf: {list: pinned}, register: pinned}
    - assert:
        that:
          - only is not changed
          - repositories.results | map(attribute='repoid') | list == ['updates']
          - pinned.results | selectattr('yumstate', 'eq', 'installed') | map(attribute='version') | list == ['1.0']
          - plain.results | map('regex_replace', 'Installed. |-[0-9].*', '') | sort == ['app', 'libapp', 'old-tool', 'pinned']
          - held is not changed and held.msg == 'Nothing to do'
          - older.results | first is search('Installed. pinned-1.0-1')
          - listed.results | map(attribute='name') | sort == ['app', 'pinned']
          - everything.results | map('regex_search', '[a-z-]+-[0-9]') | sort == ['app-1', 'app-2', 'new-tool-1', 'old-tool-1']
          - removed.results | length == 2

    - {dnf: {name: "{{ item }}"}, loop: [nonesuch, broken, /opt/files/unsigned-1-1.noarch.rpm], register: refused, ignore_errors: true}
    - {dnf: {name: /opt/files/unsigned-1-1.noarch.rpm, disable_gpg_check: true}, register: unsigned}
    - assert:
        that:
          - refused.results[0].msg is search('nonesuch')
          - refused.results[1].msg is search('nothing provides nowhere')
          - refused.results[2].msg is search('not signed')
          - unsigned is changed

    - {dnf: {name: ["@db:13", db-client]}, check_mode: true, register: foreseen}
    - dnf: {name: "{{ item[0] }}", state: "{{ item[1] }}"}
      register: steps
      loop:
        - ["@db", present]
        - ["@db:10", present]
        - [["@db:13", db-client], present]
        - ["@db:13/server", latest]
        - ["@db", absent]
        - ["@db", absent]
        - ["@Lab Tools", present]
        - ["@tools", latest]
        - ["@tools", absent]
        - ["@tools", absent]
    - assert:
        that:
          - foreseen is changed
          - steps.results | map(attribute='changed') | list == [true, false, true, false, true, false, true, false, true, false]
          - "steps.results[2].results | sort == ['Installed: db-client-13.1-1.noarch', 'Installed: db-server-13.1-1.noarch', 'Removed: db-server-10.1-1.noarch']"
          - steps.results[8].results | first is search('Removed. hammer')
