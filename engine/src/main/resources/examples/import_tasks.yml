- name: Run the tasks of another file, each with this tag
  import_tasks: tasks/limits.yml
  tags: [limits]
