- name: Look for the controller's saved jobs
  command:
    argv: [timeout, --signal=KILL, "10", test, -e, "{{ cluster_restore_state_dir }}/clustername"]
  register: cluster_restore_state
  check_mode: false
  changed_when: false
  failed_when: cluster_restore_state.rc not in [0, 1]

- when: cluster_restore_state.rc == 1 or 'controller' in cluster_restore_overwritten
  block:
    - import_tasks: send.yml
      vars: {cluster_restore_files: [state.tar.gz, config.tar.gz]}

    - name: Restore the controller's state and configuration
      script: unpack-controller {{ cluster_restore_stage }} {{ cluster_restore_state_dir | quote }}

- include_tasks: keep.yml
  vars: {cluster_restore_part: controller}
  when: cluster_restore_state.rc == 0 and 'controller' not in cluster_restore_overwritten
