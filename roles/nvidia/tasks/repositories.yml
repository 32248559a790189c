- name: Copy the keys of the repositories for NVIDIA
  copy:
    src: "{{ item }}"
    dest: "{{ nvidia_platform.keys_folder }}/"
    mode: "0644"
  loop: "{{ nvidia_lists.key_files }}"

- name: Add the repositories for NVIDIA
  copy:
    content: |
      # Written by hpcplay from nvidia_repositories.
      {{ nvidia_lists.sources | join('\n') }}
    dest: "{{ nvidia_platform.own_source }}"
    mode: "0644"
