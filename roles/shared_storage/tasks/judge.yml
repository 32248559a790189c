- name: Check the options of the exports
  assert:
    that: shared_storage_export_words is match('[\w=:@./-]+(,[\w=:@./-]+)*\Z')
    fail_msg: shared_storage_export_options must be options of exports(5), such as rw,sync,root_squash.
    quiet: true
  any_errors_fatal: true
  when: cluster_is_storage

- import_tasks: survey.yml

- name: Refuse nodes that cannot use NFS
  fail:
    msg: "{{ shared_storage_plan.obstacles | join('\n') }}"
  when: shared_storage_plan.obstacles | length > 0 and not ansible_check_mode
  run_once: true
  any_errors_fatal: true

- name: Name the mounts that are not as declared
  warn:
    msg: "{{ (shared_storage_plan.obstacles + shared_storage_plan.warnings) | join('\n') }}"
  when: (shared_storage_plan.obstacles + shared_storage_plan.warnings) | length > 0
  run_once: true
