# Makes determined_folder. One that exists keeps its owner and mode.

- vars:
    shared_storage_path: "{{ determined_folder.path }}"
    # On a node's own disk the folder would only hide that nothing is shared.
    determined_is_unshared: >-
      {{ not shared_storage_place.shared and determined_folder_mount.stdout == '/' and groups.workers != groups.determined }}
  when: shared_storage_writes if shared_storage_place.shared else cluster_is_determined
  block:
    - name: Find the file system of {{ determined_folder.variable }}
      shell: |
        path={{ determined_folder.path | quote }}
        timeout -s KILL 60 sh -c '
          above=$1
          [ -e "$1" ] || while [ "$above" != / ]; do
            if [ -L "$above" ] && [ "$(stat --format %u "$above")" != 0 ]; then
              echo "$1 is not made, because a user owns the link $above. Remove that, or name its target." >&2
              exit 1
            fi
            above=$(dirname "$above")
          done
          until [ -e "$1" ]; do set -- "$(dirname "$1")"; done
          stat --dereference --format %m "$1"' sh "$path" && exit
        [ $? != 137 ] || echo "$path does not answer. Bring its file server back, and run again." >&2
        exit 1
      register: determined_folder_mount
      check_mode: false
      changed_when: false

    - name: Create {{ determined_folder.path }}
      command:
        argv: [install, -d, -o, determined, -g, determined, -m, "{{ determined_folder.mode }}", "{{ determined_folder.path }}"]
        creates: "{{ determined_folder.path }}"
      register: determined_folder_made
      changed_when: determined_folder_made is changed and determined_folder_made.rc | default(0) == 0
      failed_when: false
      when: not determined_is_unshared

    - name: Say that root cannot make it
      warn:
        msg: >-
          {{ determined_folder_made.stderr }}. On its server, create it for the user determined with the mode
          {{ determined_folder.mode }}.
      when: not ansible_check_mode and determined_folder_made.rc | default(0) != 0

    - name: Say that it is not shared
      warn:
        msg: >-
          {{ determined_folder.path }} is on no shared file system, so it is not made, and Determined's jobs cannot run
          yet. Add a storage host or an entry of cluster_shares, or set {{ determined_folder.variable }}.
      when: determined_is_unshared
