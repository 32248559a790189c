# Sets cluster_backup_chosen to the folder and description of the backup in restore_from, or else of the latest.

- run_once: true
  any_errors_fatal: true
  vars:
    cluster_backup_searched: "{{ (restore_from or backup_dir) | expanduser | realpath }}"
  block:
    - name: Look for backups
      find:
        paths: "{{ cluster_backup_searched }}"
        patterns: backup.json
        recurse: "{{ not restore_from }}"
        depth: 2
      register: cluster_backup_found
      delegate_to: localhost
      vars: {ansible_become: false, ansible_connection: local}

    - name: Check that there is one
      assert:
        that: cluster_backup_found.matched > 0
        fail_msg: >-
          {{ cluster_backup_searched }} holds no whole backup. Name the folder that has its backup.json with
          -e restore_from=FOLDER.
        quiet: true

    - name: Read its description
      set_fact:
        cluster_backup_chosen: >-
          {{ lookup('file', cluster_backup_file) | from_json
             | combine({'folder': cluster_backup_file | dirname, 'database': cluster_backup_database}) }}
      vars:
        cluster_backup_file: "{{ cluster_backup_found.files | map(attribute='path') | max }}"
