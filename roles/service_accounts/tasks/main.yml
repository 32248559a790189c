# The accounts come before the packages, which would give munge whatever id is free on each node.

# The files go first, while the name still has its old ids, so that the next run can finish an interrupted one.
- name: Hand an account's files to its new ids
  shell: |
    set -e
    for unit in {{ item.units | map('quote') | join(' ') }}; do
      if systemctl is-active --quiet "$unit"; then systemctl stop "$unit"; fi
    done
    for path in {{ item.paths | map('quote') | join(' ') }}; do
      [ -d "$path" ] || continue
      if getent passwd {{ item.name }}; then chown -R --from={{ item.name }} {{ item.uid | int }} -- "$path"; fi
      if getent group {{ item.name }}; then chown -R --from=:{{ item.name }} :{{ item.gid | int }} -- "$path"; fi
    done
  loop: "{{ service_accounts }}"
  loop_control: {label: "{{ item.name }}"}
  when: "'renumber: ' ~ item.name in service_accounts_found.stdout_lines"

- name: Create the service groups
  group:
    name: "{{ item.name }}"
    gid: "{{ item.gid }}"
    system: true
  loop: "{{ service_accounts }}"
  loop_control: {label: "{{ item.name }}"}

- name: Create the service accounts
  user:
    name: "{{ item.name }}"
    uid: "{{ item.uid }}"
    group: "{{ item.name }}"
    system: true
    home: "{{ omit if service_accounts_exists and (service_accounts_platform.keeps_home or cluster_kept) else '/nonexistent' }}"
    create_home: false
    shell: "{{ omit if service_accounts_exists and cluster_kept else '/usr/sbin/nologin' }}"
  vars:
    service_accounts_exists: "{{ 'passwd: ' ~ item.name in service_accounts_found.stdout_lines }}"
  loop: "{{ service_accounts }}"
  loop_control: {label: "{{ item.name }}"}
