# Installs packages_file, which is on the machine that runs hpcplay or else on the node.
# A copy stays on the node, so that later runs need not send it again.

- vars:
    packages_source: "{{ query('first_found', packages_file, errors='ignore') | first | default('') }}"
    packages_path: "{{ packages_copies ~ '/' ~ packages_file | basename if packages_source else packages_file }}"
    # A dry run cannot look into a file that it has not sent.
    packages_unsent: "{{ ansible_check_mode and packages_copy is changed }}"
  block:
    - name: Send {{ packages_file | basename }}
      copy:
        src: "{{ packages_source }}"
        dest: "{{ packages_copies }}/"
        mode: "0644"
        directory_mode: "0755"
      register: packages_copy
      when: packages_source != ''

    - name: Install {{ packages_file | basename }}
      package:
        deb: "{{ packages_path if packages_platform.file_type == 'deb' else omit }}"
        name: "{{ packages_path if packages_platform.file_type == 'rpm' else omit }}"
        lock_timeout: "{{ packages_lock_seconds }}"
        policy_rc_d: "{{ packages_platform.options.policy_rc_d | default(omit) }}"
        # The site vouches for the file, as for a .deb. Those of Apptainer and Enroot are not signed.
        disable_gpg_check: "{{ true if packages_platform.file_type == 'rpm' else omit }}"
      when: not packages_unsent

    - name: Install {{ packages_file | basename }} once it is there
      debug:
        msg: Its package and what that depends on are known after apply.
      changed_when: true
      when: packages_unsent
