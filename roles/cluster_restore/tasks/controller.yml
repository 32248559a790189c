- import_role: {name: controller_state, tasks_from: look}

- when: controller_state_saved.rc == 1 or 'controller' in cluster_restore_overwritten
  block:
    - import_tasks: send.yml
      vars: {cluster_restore_files: [state.tar.gz, config.tar.gz]}

    - name: Restore the controller's state and configuration
      script: unpack-controller {{ cluster_restore_stage }} {{ controller_state_dir | quote }}

- include_tasks: keep.yml
  vars: {cluster_restore_part: controller}
  when: controller_state_saved.rc == 0 and 'controller' not in cluster_restore_overwritten
