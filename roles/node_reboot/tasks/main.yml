- import_role: {name: maintenance}

- name: Check the switch
  assert:
    that: reboot_all | string is match(cluster_switch_pattern)
    fail_msg: reboot_all must be true or false.
    quiet: true
  any_errors_fatal: true

- name: Leave alone the hosts that are no workers
  meta: end_host
  when: not cluster_is_worker

- import_tasks: rolling.yml
  vars:
    node_reboot_also: "{{ ['reboot_all is set'] if reboot_all | bool else [] }}"
