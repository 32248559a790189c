# All that must be there before a share can be mounted.

- include_role: {name: packages}
  vars:
    packages_subject: the tools of the shares' scripts
    packages_wanted: "{{ shared_storage_platform.tools }}"
  when: shared_storage_entries | length > 0 and shared_storage_platform.tools | length > 0

- name: Create the folder for the scripts
  file:
    path: "{{ shared_storage_scripts }}"
    state: directory
    mode: "0755"
  when: shared_storage_entries | length > 0

- name: Install the scripts that look after the shares
  copy:
    src: "{{ item }}"
    dest: "{{ shared_storage_scripts }}/{{ item }}"
    mode: "0755"
  loop: [hpcplay-shares, hpcplay-merge]
  diff: false
  when: shared_storage_entries | length > 0

- include_tasks: release.yml
  when: shared_storage_plan.retires

- name: Create the shared folders
  file:
    path: "{{ item.path }}"
    state: directory
    mode: "{{ item.mode }}"
  loop: "{{ shared_storage_node.shares | map(attribute='folders') | flatten | list }}"
  loop_control: {label: "{{ item.path }}"}

- include_tasks: serve.yml
  when: shared_storage_exports | length > 0 or shared_storage_node.exports | length > 0

- name: Stop if the storage host has failed
  fail:
    msg: The storage host {{ shared_storage_server }} has failed, so nothing is mounted from it.
  when:
    - shared_storage_server in ansible_play_hosts_all and shared_storage_server not in ansible_play_hosts
    - shared_storage_mounts | selectattr('exported') | selectattr('standing', 'eq', 'unmounted') | list | length > 0

- include_role: {name: packages}
  vars:
    packages_subject: the shares' clients
    packages_wanted: "{{ shared_storage_clients }}"
  when: shared_storage_clients | length > 0

# The deployment account's home may move to /var/local/home, and keeps its labels only until a relabelling.
- include_role: {name: selinux_labels}
  vars:
    selinux_labels_booleans: "{{ shared_storage_booleans }}"
    selinux_labels_rules: >-
      {{ [{'pattern': '/var/local/home/[^/]+/[.]ssh(/.*)?', 'type': 'ssh_home_t', 'roots': '/var/local/home/*/.ssh'}]
         if shared_storage_mounts | selectattr('holds_home') | list else [] }}
  when: cluster_has_selinux
