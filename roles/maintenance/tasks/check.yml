- name: Check the settings of maintenance
  assert:
    that:
      - maintenance_batch | string is match('[1-9][0-9]{0,4}%?\Z')
      - maintenance_wait_hours | string is match('[0-9]{1,5}\Z')
      - maintenance_boot_seconds | string is match('[1-9][0-9]{0,5}\Z')
    fail_msg: >-
      maintenance_batch must be a number of workers or a share such as 10%, and maintenance_wait_hours and
      maintenance_boot_seconds whole numbers.
    quiet: true
  run_once: true
