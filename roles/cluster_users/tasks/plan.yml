# Sets cluster_users_plan, or stops the run with every clash on every host.

- name: Check the settings for users
  assert:
    that:
      - "[cluster_users, cluster_groups] | reject('none') | map('type_debug') | reject('eq', 'list') | list == []"
      - "[cluster_users_home, cluster_users_shell] | map('string') | reject('match', '/[^:\\n]+\\Z') | list == []"
    fail_msg: >-
      cluster_users and cluster_groups must be lists, with a dash before each entry, and cluster_users_home and
      cluster_users_shell absolute paths.
    quiet: true
  run_once: true

- name: Look for the users' names and ids
  cluster_users_survey:
    name: "{{ inventory_hostname }}"
    cluster_users: "{{ cluster_users_all }}"
    cluster_groups: "{{ cluster_groups }}"
    homes: "{{ cluster_users_home if shared_storage_writes else omit }}"
  vars:
    shared_storage_path: "{{ cluster_users_home }}"

- name: Plan the users
  cluster_users_plan:
    cluster_users: "{{ cluster_users_all }}"
    cluster_groups: "{{ cluster_groups }}"
    cluster_users_home: "{{ cluster_users_home }}"
    head: "{{ cluster_head }}"
    surveys: "{{ cluster_active | map('extract', hostvars, 'cluster_users_found') | list }}"
    services: "{{ service_accounts }}"
  delegate_to: "{{ cluster_head }}"
  run_once: true
  any_errors_fatal: true

- name: Say what to know about the users
  warn:
    msg: "{{ item }}"
  loop: "{{ cluster_users_plan.notes }}"
  loop_control: {label: "{{ item | truncate(40) }}"}
  run_once: true
