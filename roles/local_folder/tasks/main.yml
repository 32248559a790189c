# Refuses the variable that local_folder_variable names, unless it holds a plain path on a disk of this node alone.

- name: Check that {{ local_folder_variable }} is a plain path
  assert:
    that: local_folder_path is match('(/[\w-][\w.-]*)+/?\Z')
    fail_msg: >-
      {{ local_folder_variable }} must be an absolute path of letters, digits, '.', '_' and '-',
      not '{{ local_folder_path }}'.
    quiet: true
  any_errors_fatal: true

- name: Find the file system of {{ local_folder_variable }}
  shell: |
    path={{ local_folder_path | quote }}
    timeout -s KILL 10 sh -c '
      until [ -e "$1" ]; do set -- "$(dirname "$1")"; done
      findmnt --noheadings --output FSTYPE --target "$1"' sh "$path" ||
      { echo "$path does not answer. Set {{ local_folder_variable }} to a folder on a local disk." >&2; exit 1; }
  register: local_folder_type
  check_mode: false
  changed_when: false

- name: Check that {{ local_folder_variable }} is local
  assert:
    that: not shared_storage_place.shared and (not local_folder_is_remote or local_folder_may_be_remote | default(false))
    fail_msg: >-
      {{ local_folder_variable }} is {{ local_folder_path }}, which lies on a shared file system on
      {{ inventory_hostname }}. Name a folder on a local disk.
    quiet: true
  vars:
    shared_storage_path: "{{ local_folder_path }}"
  any_errors_fatal: true

- name: Say that {{ local_folder_variable }} is not local
  warn:
    msg: >-
      {{ local_folder_path }} lies on a network file system on {{ inventory_hostname }}. If other nodes see the same
      folder, or the node has a disk, set {{ local_folder_variable }} to a folder of its own.
  when: local_folder_is_remote
