- name: Ask the head whether there ever were users
  stat:
    path: /var/lib/hpcplay/users
    get_checksum: false
  register: cluster_users_ledger
  when: cluster_users_all in [[], none] and cluster_groups in [[], none]
  delegate_to: "{{ cluster_head }}"
  run_once: true

- include_tasks: plan.yml
  when: cluster_users_wanted
