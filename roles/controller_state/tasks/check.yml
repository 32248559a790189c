- name: Read where the controller runs and keeps its state now
  shell: "{{ controller_state_probe }}"
  register: controller_state_found
  check_mode: false
  changed_when: false
  delegate_to: "{{ cluster_head }}"
  run_once: true

- name: Check that the share with the controller's state stays
  assert:
    that: not controller_state_dropped
    fail_msg: >-
      The controller keeps its state in {{ controller_state_old_dir }}, and this run would unmount
      {{ controller_state_dropped }} under it. Keep that share for one more run, with slurm_state_dir
      set to a folder outside it, and drop it afterwards.
    quiet: true
  when: cluster_is_controller
  any_errors_fatal: true

- include_tasks: check_backup.yml
  when: cluster_has_backup
