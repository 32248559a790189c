# While the share is not mounted, as after a boot without its server, sshd reads the home that lies under it.

- name: Compare the deployment account's SSH keys with those under the mount
  command:
    argv: ["{{ shared_storage_script }}", spare-keys, compare, "{{ item.path }}", "{{ shared_storage_node.account.name }}"]
  loop: "{{ shared_storage_node.shares | selectattr('holds_home') | list }}"
  loop_control: {label: "{{ item.path }}"}
  register: shared_storage_spare
  check_mode: false
  changed_when: false
  failed_when: false
  when: shared_storage_earlier.stat.exists or not ansible_check_mode

- name: Bring those up to date
  command:
    argv: ["{{ shared_storage_script }}", spare-keys, copy, "{{ item.item.path }}", "{{ shared_storage_node.account.name }}"]
  loop: "{{ shared_storage_spare.results | default([]) | reject('skipped') | selectattr('stdout', 'eq', 'stale') | list }}"
  loop_control: {label: "{{ item.item.path }}"}
