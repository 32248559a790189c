- name: Check Slurm's folders
  assert:
    that:
      - item.value is match('(/[\w-][\w.-]*)+\Z')
      - item.value is not match('/(clusterfs|etc|home|opt|run|scratch|srv|tmp|usr|var(/(lib|log|spool|tmp))?)\Z')
    fail_msg: "{{ item.key }} must be the absolute path of a folder for Slurm alone, not {{ item.value }}."
    quiet: true
  loop:
    - {key: slurm_state_dir, value: "{{ slurm_state_dir | string }}"}
    - {key: slurm_spool_dir, value: "{{ slurm_spool_dir | string }}"}
    - {key: slurm_log_dir, value: "{{ slurm_log_dir | string }}"}
  loop_control: {label: "{{ item.key }}"}
  run_once: true
