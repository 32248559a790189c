- name: Check the list of shares
  assert:
    that: cluster_shares is sequence and cluster_shares is not string
    fail_msg: cluster_shares must be a list.
    quiet: true
  run_once: true
