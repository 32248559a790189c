- any_errors_fatal: true
  block:
    - name: Check the form of the supplied packages
      assert:
        that: determined_wrong == []
        fail_msg: >-
          determined_{{ item.key }}_package takes names of packages and paths of .{{ packages_platform.file_type }}
          files, not {{ determined_wrong | join(', ') }}. Download a file first.
        quiet: true
      vars:
        determined_wrong: >-
          {{ item.value | reject('match', '(?!.*[.](deb|rpm)$)\w[\w.+-]*\Z')
             | reject('match', '(?!.*://).+[.]' ~ packages_platform.file_type ~ '\Z') | list }}
      loop: "{{ determined_supplied | dict2items | selectattr('value') | list }}"
      loop_control: {label: "{{ item.key }}"}

    - name: Look for the package files that this machine lacks
      stat:
        path: "{{ item }}"
        get_checksum: false
      loop: "{{ determined_files }}"
      when: not query('first_found', item, errors='ignore')
      register: determined_file_search

    - name: Check that they are on the admin node
      fail:
        msg: Neither this machine nor {{ inventory_hostname }} has the package file {{ item.item }}.
      loop: "{{ determined_file_search.results | default([]) | selectattr('stat', 'defined') | list }}"
      loop_control: {label: "{{ item.item }}"}
      when: not (item.stat.exists and item.item is abs)

    - name: Check that the launcher can be installed
      fail:
        msg: >-
          The launcher installs into /opt, a share on which root of {{ inventory_hostname }} cannot write. Leave /opt out
          of cluster_shares, or make the storage host the admin node.
      when:
        - determined_supplied.launcher | length > 0
        - "'/opt' in shared_storage_exported_paths and not cluster_is_storage"
        - "'no_root_squash' not in shared_storage_export_words"

    - import_tasks: survey.yml
    - import_tasks: passwords.yml

    - import_role: {name: postgresql, tasks_from: check_host}
      when: determined_local_database | bool
