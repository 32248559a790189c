- name: Say that {{ cluster_restore_part }} is left as it is
  warn:
    msg: >-
      {{ cluster_restore_part | capitalize }} on {{ inventory_hostname }} has data of its own, and was not restored.
      To replace that with the backup's, pass -e restore_overwrite={{ cluster_restore_part }}.
