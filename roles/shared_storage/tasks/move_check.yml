# Refuses a move that is not safe. It follows check.yml, run with shared_storage_moving.

- name: Check that there are shares to move to
  assert:
    that:
      - shared_storage_entries | length > 0
      - shared_storage_exported_paths | length == 0 or shared_storage_server in ansible_play_hosts
    fail_msg: The move needs cluster_shares or a host in the group 'storage', and that host must be in the run.
    quiet: true
  run_once: true
  any_errors_fatal: true

- name: Say that nothing needs to move
  debug:
    msg: No node has data that a share would hide. Run site.yml.
  when: shared_storage_plan.moves | length == 0
  run_once: true

- meta: end_play
  when: shared_storage_plan.moves | length == 0

- import_tasks: move_no_jobs.yml

# A share cannot be looked into without its client.
- include_role: {name: packages}
  vars:
    packages_subject: the shares' clients
    packages_wanted: "{{ shared_storage_clients }}"
  when: shared_storage_mounts | rejectattr('exported') | map(attribute='packages') | flatten | length > 0

- include_tasks: move_compare.yml
  loop: "{{ shared_storage_plan.moves }}"
  loop_control: {loop_var: shared_storage_move, label: "{{ shared_storage_move.path }}"}
