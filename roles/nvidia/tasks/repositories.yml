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
      {% for source in nvidia_lists.sources %}
      {{ source }}
      {% endfor %}
    dest: "{{ nvidia_platform.own_source }}"
    mode: "0644"
