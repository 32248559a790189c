- name: Copy the keys of the repositories for NVIDIA
  copy:
    src: "{{ item }}"
    dest: "{{ nvidia_platform.keys_folder }}/"
    mode: "0644"
  loop: "{{ nvidia_lists.key_files }}"

- name: Trust them
  rpm_key:
    key: "{{ nvidia_platform.keys_folder }}/{{ item | basename }}"
  loop: "{{ nvidia_lists.key_files }}"
  when: nvidia_uses_rpm

- name: Add the repositories for NVIDIA
  template:
    src: "{{ 'sources.repo' if nvidia_uses_rpm else 'sources.list' }}.j2"
    dest: "{{ nvidia_platform.own_source }}"
    mode: "0644"
