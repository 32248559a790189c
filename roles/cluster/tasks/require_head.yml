# A failed worker drops out alone. Without the head, the others could only drift away from it.
- name: Stop if the head has failed
  fail:
    msg: The head {{ cluster_head }} has failed, so the run stops here. Mend what is reported above and run again.
  when: cluster_head in ansible_play_hosts_all and cluster_head not in ansible_play_hosts
  run_once: true
