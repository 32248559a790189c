# Sets controller_state_saved, whose rc is 0 if the head has saved jobs in controller_state_dir.
- name: Look for the controller's saved jobs
  command:
    argv: [timeout, --signal=KILL, "10", test, -e, "{{ controller_state_dir }}/clustername"]
  register: controller_state_saved
  check_mode: false
  changed_when: false
  failed_when: controller_state_saved.rc not in [0, 1]
  delegate_to: "{{ cluster_head }}"
  run_once: true
