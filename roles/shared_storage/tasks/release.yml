# Shares that have left cluster_shares. Their data stays on the server.

- name: Unmount the shares that are no longer wanted
  command:
    argv: ["{{ shared_storage_script }}", release, "{{ item.path }}", "{{ shared_storage_node.account.name }}"]
  loop: "{{ shared_storage_node.retired | selectattr('mounted') | list }}"
  loop_control: {label: "{{ item.path }}"}
  register: shared_storage_released

- name: Name those that are in use
  warn:
    msg: On {{ inventory_hostname }}, {{ item.stdout }}
  loop: "{{ shared_storage_released.results | default([]) | selectattr('stdout') | list if not ansible_check_mode else [] }}"
  loop_control: {label: "{{ item.item.path }}"}

- name: Take them out of /etc/fstab
  mount:
    path: "{{ item.path }}"
    state: absent_from_fstab
  loop: "{{ shared_storage_node.retired }}"
  loop_control: {label: "{{ item.path }}"}

- name: Log in again, to leave the home that is no longer mounted
  meta: reset_connection
  when: shared_storage_node.retired | selectattr('holds_home') | list | length > 0

# The server goes on exporting what is still mounted.
- import_tasks: survey.yml
  when: not ansible_check_mode
