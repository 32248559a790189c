- name: Check the settings of the health check
  assert:
    that:
      - "[health_check_mounts, health_check_disks] | flatten | map('string') | reject('match', '/[^\\n]*\\Z') | list == []"
      - health_check_full_percent | string is match('(100|[1-9]\d?)\Z')
      - health_check_free_mb | string is match('[1-9]\d{0,8}\Z')
      - health_check_timeout | string is match('(20|1\d|[1-9])\Z')
    fail_msg: >-
      health_check_mounts and health_check_disks must list absolute paths. health_check_full_percent must be a whole
      number from 1 to 100, health_check_free_mb one from 1 up, and health_check_timeout one from 1 to 20.
    quiet: true
  any_errors_fatal: true
  when: cluster_is_worker and health_check_active
