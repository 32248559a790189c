- include_tasks: install.yml
  when: lmod_installs

- include_tasks: modulefiles.yml
  vars:
    shared_storage_path: "{{ lmod_modulefiles_dir }}"
  when: lmod_writes
