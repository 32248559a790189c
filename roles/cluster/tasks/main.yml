# The roles that remove nodes, upgrade and restore go through these same parts, with steps of their own between them.

- import_tasks: groups.yml
- import_tasks: check.yml

# move-to-shares.yml needs the same checks and plan, and ends here.
- include_tasks: move_to_shares.yml
  when: shared_storage_moving | default(false)

- import_tasks: nodes.yml
- import_tasks: daemons.yml
- import_tasks: finish.yml
