- include_tasks: check_settings.yml
  when: cluster_has_determined

- import_role: {name: postgresql, tasks_from: check}
  when: cluster_is_determined
