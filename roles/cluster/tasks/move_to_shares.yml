- vars:
    shared_storage_moving: true
  block:
    - import_tasks: groups.yml
    - import_tasks: check.yml
    - import_role: {name: shared_storage, tasks_from: move}
