- name: Stop the backup controller, so that it does not take over
  service: {name: slurmctld, state: stopped}
  when: cluster_is_controller and not cluster_is_head

- name: Stop the controller
  service: {name: slurmctld, state: stopped}
  when: cluster_is_head
