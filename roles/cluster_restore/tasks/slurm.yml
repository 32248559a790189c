# Only what is empty is restored, so a database that outlived the head keeps its newer records.
# The controller comes last: once it has its state, any run would start it.

- any_errors_fatal: true
  block:
    - import_role: {name: maintenance, tasks_from: stop_controllers}
      when: "'controller' in cluster_restore_overwritten"

    - include_tasks: accounting.yml
      when: cluster_is_accounting and 'accounting' in cluster_backup_chosen.parts

    - include_tasks: controller.yml
      when: cluster_is_head

- name: See whether the controller runs
  command: systemctl is-active --quiet slurmctld
  register: cluster_restore_running
  check_mode: false
  changed_when: false
  failed_when: false
  delegate_to: "{{ cluster_head }}"
  run_once: true

# Workers refuse a job that has the id of one they have just ended, and its output would overwrite that one's.
- name: Skip the job ids that were given out since the backup
  set_fact:
    cluster_plan_meanwhile:
      FirstJobId: "{{ cluster_backup_chosen.next_job_id + restore_skipped_job_ids | int }}"
  run_once: true
  when: cluster_restore_running.rc != 0 and restore_skipped_job_ids | int > 0

# The head now knows the nodes that are down.
- import_role: {name: cluster_plan, tasks_from: survey}
  when: not ansible_check_mode
