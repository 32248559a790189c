- hosts: all
  become: true
  gather_facts: false
  tasks:
    - copy:
        dest: /opt/base.repo
        content: "[base]\nname=Published\nbaseurl=dir:/opt/base\ngpgkey=file:///opt/key.asc\n"
    - zypper_repository: {repo: /opt/base.repo, auto_import_keys: true}
    - command: zypper addrepo --refresh /opt/updates updates
    - {zypper_repository: {name: updates, repo: "dir:///opt/updates/"}, register: known}
    - zypper_repository: {name: updates, repo: /opt/updates, enabled: false}
    - {rpm_key: {key: /opt/key.asc}, register: key}
    - {zypper: {name: [app, pinned], disable_recommends: false, update_cache: true}, register: plain}
    - {zypper: {name: pinned=1.0}, register: older}
    - zypper_repository: {name: updates, repo: /opt/updates}
    - {zypper: {name: "*", state: latest}, loop: [1, 2], register: everything}
    - {zypper: {name: app, state: removed, clean_deps: true}, register: removed}
    - assert:
        that:
          - known is not changed and key is not changed
          - plain.rc == 0 and plain.stdout is search('extra')
          - older is changed
          - everything.results | map(attribute='changed') | list == [true, false]
          - removed.stdout is search('libapp')

    - {zypper: {name: "{{ item }}"}, loop: [nonesuch, broken, /opt/files/unsigned-1-1.noarch.rpm, faulty], register: refused, ignore_errors: true}
    - {zypper: {name: /opt/files/unsigned-1-1.noarch.rpm, disable_gpg_check: true}, register: unsigned}
    - zypper: {name: faulty, state: absent}
    - {zypper: {name: faulty, skip_post_errors: true}, register: faulty}
    - zypper_repository: {name: gone, repo: /opt/nowhere}
    - {zypper: {name: server}, register: skipping}
    - {zypper_repository: {repo: /opt/nowhere, state: absent}, register: dropped}
    - assert:
        that:
          - refused.results[0].msg is search('nonesuch')
          - refused.results[1].msg is search("nothing provides '?nowhere")
          - refused.results[2].msg is search('unsigned|not signed')
          - refused.results[3].msg is search('status. 107')
          - unsigned is changed and dropped is changed
          - faulty.rc == 107
          - skipping is changed and skipping.rc == 106

    - {zypper_repository: {name: updates, repo: /opt/base}, register: ambiguous, ignore_errors: true}
    - zypper_repository: {name: updates, repo: /opt/base, overwrite_multiple: true}
    - {zypper: {name: hammer}, register: moved}
    - {zypper: {name: "*", state: dist-upgrade}, register: back}
    - {command: ls /etc/zypp/repos.d, register: files}
    - assert:
        that:
          - ambiguous.msg is search('base, updates')
          - moved is changed and back.stdout is search('downgraded')
          - files.stdout == 'updates.repo'
