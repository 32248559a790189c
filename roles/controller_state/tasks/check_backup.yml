- name: Read the same on the backup
  shell: "{{ controller_state_probe }}"
  register: controller_state_on_backup
  check_mode: false
  changed_when: false
  when: inventory_hostname == controller_state_backup
  any_errors_fatal: true

- name: Check that a new head does not displace the one that has the jobs
  assert:
    that: not (controller_state_head_is_new and controller_state_on_backup.stdout_lines | select('match', '/') | list)
    fail_msg: >-
      {{ controller_state_backup }} has the cluster's jobs, but {{ cluster_head }}, which is new as a controller, comes
      first in 'head' and would start without them, on a munge key of its own. List the new head second, run, then swap them.
    quiet: true
  when: inventory_hostname == controller_state_backup
  any_errors_fatal: true

- name: Check that the shares outlive the primary controller
  assert:
    that: not controller_state_fragile
    fail_msg: >-
      The head {{ cluster_head }} serves {{ controller_state_fragile }}, so the cluster would stop with it although
      {{ controller_state_backup }} is its backup. Serve the shares from another host, or keep one host in 'head'.
    quiet: true
  run_once: true

- name: Check that two controllers never both act as the primary
  assert:
    that: >-
      controller_state_backup in ansible_play_hosts
      or not (controller_state_moves or controller_state_old_primary == cluster_plan.hostnames[controller_state_backup])
    fail_msg: >-
      This changes the order of the heads or their state folder, but does not reach {{ controller_state_backup }},
      which would come back as a second controller. Include it in the run, or take it out of 'head' and keep it off.
    quiet: true
  run_once: true

- when: cluster_is_controller and not shared_storage_place.shared
  vars:
    shared_storage_path: "{{ cluster_plan.state_dir }}"
  block:
    - name: Find the file system of the controllers' state
      shell: |
        path={{ cluster_plan.state_dir | quote }}
        timeout -s KILL 10 sh -c '
          until [ -e "$1" ]; do set -- "$(dirname "$1")"; done
          findmnt --noheadings --raw --output FSTYPE,SOURCE --target "$1" | tail -n 1' sh "$path" ||
          { echo "$path does not answer. Bring its file server back, and run again." >&2; exit 1; }
      register: controller_state_mount
      check_mode: false
      changed_when: false
      any_errors_fatal: true

    - name: Check that it outlives the primary
      assert:
        that:
          - controller_state_mount.stdout.split()[0] not in controller_state_local_types
          - controller_state_mount.stdout.split()[1].split(':')[0] not in controller_state_primary_names
        fail_msg: >-
          A backup controller needs the saved jobs when the primary is lost, but on {{ inventory_hostname }}
          {{ cluster_plan.state_dir }} lies on a head's own disk ({{ controller_state_mount.stdout }}). Put a third host
          in the group 'storage', or set slurm_state_dir to a folder on a file system that both heads mount from elsewhere.
        quiet: true
      any_errors_fatal: true
