- name: Check the settings of the closing test
  assert:
    that:
      - slurm_wait_seconds | string is match('\d{1,5}\Z')
      - slurm_test_user | string is match('(?!root$)\w[\w.@-]*\Z')
    fail_msg: slurm_wait_seconds must be a whole number, and slurm_test_user the name of a user other than root.
    quiet: true
  run_once: true
