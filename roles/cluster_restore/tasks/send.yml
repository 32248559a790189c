- name: Forbid a rollback
  rollback_barrier:
    reason: It restored data from a backup.

- name: Send {{ cluster_restore_files | join(' and ') }}
  copy:
    src: "{{ cluster_backup_chosen.folder }}/{{ item }}"
    dest: "{{ cluster_restore_stage }}/"
    mode: "0600"
  loop: "{{ cluster_restore_files }}"
