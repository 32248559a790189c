- name: See whether the node had mirrors
  stat:
    path: "{{ mirrors_folder }}"
    get_checksum: false
  register: mirrors_before
  when: not mirrors_wanted

- include_tasks: check.yml
  when: mirrors_wanted

- include_tasks: apply.yml
  when: mirrors_wanted or mirrors_before.stat.exists
