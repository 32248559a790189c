# The first plan could not see whose homes the share already has.
- include_tasks: plan.yml
  when: cluster_users_homes_were_unmounted and not ansible_check_mode
  vars:
    shared_storage_path: "{{ cluster_users_home }}"

- name: Set up the users and groups
  cluster_accounts:
    ledger: "{{ cluster_users_plan.ledger }}"
    groups: "{{ cluster_users_plan.groups }}"
    logins: "{{ cluster_users_plan.logins }}"
    forgotten: "{{ cluster_users_plan.forgotten }}"
    shell: "{{ cluster_users_shell }}"
    closed_shell: "{{ cluster_users_platform.closed_shell }}"

- name: Set up their homes and SSH keys
  cluster_homes:
    homes: "{{ cluster_users_plan.homes[item] }}"
  loop: "{{ cluster_users_plan.homes | list }}"
  when: shared_storage_writes
  vars:
    shared_storage_path: "{{ item }}"

# SELinux knows the homes in /home only. The shares' clients have a boolean instead.
- include_role: {name: selinux_labels}
  vars:
    shared_storage_path: "{{ cluster_users_folder }}"
    selinux_labels_rules:
      - pattern: "{{ cluster_users_folder | regex_replace('[^A-Za-z0-9_/-]', '.') }}/[^/]+/[.]ssh(/.*)?"
        type: ssh_home_t
        roots: "{{ cluster_users_folder | quote }}/*/.ssh"
  loop: "{{ cluster_users_plan.homes | reject('eq', '/home') | list if cluster_has_selinux else [] }}"
  loop_control: {loop_var: cluster_users_folder}
  when: shared_storage_writes
