- include_tasks: folder.yml
  loop: "{{ determined_folders | selectattr('path') | list }}"
  loop_control: {loop_var: determined_folder, label: "{{ determined_folder.variable }}"}

- name: Let jobs read the files in determined's home
  file:
    path: "{{ shared_storage_path }}"
    state: directory
    owner: determined
    mode: go+rx
  vars:
    shared_storage_path: "{{ cluster_users_plan.ledger | regex_findall('(?m)^user:determined:(?:[^:]*:){4}([^:]*)') | first }}"
  when: determined_adds_user and determined_uid is truthy and shared_storage_writes

- name: Take the sudo rules from a former admin node
  file:
    path: "{{ determined_sudoers }}"
    state: absent
  when: not cluster_is_determined

- include_tasks: admin.yml
  when: cluster_is_determined
