- name: Forbid a rollback across the conversion
  rollback_barrier:
    reason: The catalogue is converted in place. Restore it from a backup instead.

- name: Convert the catalogue
  command: /opt/site/bin/convert-catalogue
