- name: Check the time servers
  assert:
    that:
      - time_sync_servers is sequence and time_sync_servers is not string and time_sync_servers is not mapping
      - time_sync_servers | map('string') | reject('match', '[\w.:-]+\Z') | list == []
    fail_msg: time_sync_servers must be a list of host names or addresses, not {{ time_sync_servers | to_json }}.
    quiet: true
  any_errors_fatal: true
  when: cluster_is_head
