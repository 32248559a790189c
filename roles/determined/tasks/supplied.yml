# Installs determined_package, a name or a file. A file's copy stays on the node, so later runs need not send it again.

- when: determined_package not in determined_files
  block:
    - import_role: {name: packages}
      vars:
        packages_subject: "{{ determined_package }}"
        packages_wanted: ["{{ determined_package }}"]

    - name: Upgrade {{ determined_package }}, which is too old
      package:
        name: "{{ determined_package }}"
        state: latest
        update_cache: true
      when: determined_package in determined_upgrades | default([])

- when: determined_package in determined_files
  vars:
    determined_source: "{{ query('first_found', determined_package, errors='ignore') | first | default('') }}"
    determined_file: "{{ determined_copies ~ '/' ~ determined_package | basename if determined_source else determined_package }}"
    # A dry run cannot look into a file that it has not sent.
    determined_unsent: "{{ ansible_check_mode and determined_copy is changed }}"
  block:
    - name: Send {{ determined_package | basename }}
      copy:
        src: "{{ determined_source }}"
        dest: "{{ determined_copies }}/"
        mode: "0644"
        directory_mode: "0755"
      register: determined_copy
      when: determined_source != ''

    - name: Install {{ determined_package | basename }}
      package:
        deb: "{{ determined_file if determined_platform.file_type == 'deb' else omit }}"
        name: "{{ determined_file if determined_platform.file_type == 'rpm' else omit }}"
        # The master would start before it is configured.
        policy_rc_d: "{{ 101 if determined_platform.file_type == 'deb' else omit }}"
        # The site vouches for the file, as for a .deb.
        disable_gpg_check: "{{ true if determined_platform.file_type == 'rpm' else omit }}"
      when: not determined_unsent

    - name: Install {{ determined_package | basename }} once it is there
      debug:
        msg: Its package and what that depends on are known after apply.
      changed_when: true
      when: determined_unsent
