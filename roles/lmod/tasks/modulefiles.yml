- name: Compare the modulefiles with those declared
  lmod_plan:
    lmod_modulefiles: "{{ lmod_modulefiles }}"
    directory: "{{ lmod_modulefiles_dir }}"
  register: lmod_plan

# Those that exist keep their owner and mode, which may let a group of users install software.
- name: Create the folders for modulefiles
  file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop: "{{ lmod_plan.missing_folders }}"
  register: lmod_folder
  # A site's own read-only /opt is no fault while there is nothing to write.
  failed_when: lmod_folder is failed and lmod_plan.files | length > 0

- name: Write the modulefiles
  copy:
    content: "{{ item.value }}"
    dest: "{{ item.key }}"
    mode: "0644"
  loop: "{{ lmod_plan.files | dict2items }}"
  loop_control: {label: "{{ item.key }}"}

- name: Remove the modulefiles that are no longer declared
  file:
    path: "{{ item }}"
    state: absent
  loop: "{{ lmod_plan.stale }}"
