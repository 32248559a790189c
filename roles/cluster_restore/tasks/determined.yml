- when: "'determined' in cluster_backup_chosen.parts and determined_local_database | bool"
  block:
    - name: Look for tables in Determined's database
      command:
        argv: [psql, -qAtX, "--port={{ postgresql_port }}", determined, --command, SELECT 'tables' FROM pg_stat_user_tables LIMIT 1]
        chdir: /
      become_user: postgres
      register: cluster_restore_tables
      changed_when: false
      when: not ansible_check_mode

    - when: cluster_restore_tables.stdout | default('') == '' or 'determined' in cluster_restore_overwritten
      block:
        - import_tasks: send.yml
          vars: {cluster_restore_files: [determined.pgc]}

        - name: Restore Determined's database
          script: unpack-determined {{ cluster_restore_stage }}/determined.pgc {{ postgresql_port | int }}

    - include_tasks: keep.yml
      vars: {cluster_restore_part: determined}
      when: cluster_restore_tables.stdout | default('') != '' and 'determined' not in cluster_restore_overwritten
