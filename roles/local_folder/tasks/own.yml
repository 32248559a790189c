# Makes local_folder_own a folder of root's, with local_folder_mode. Its parent may be open to all, so a user may have
# put something there first, which must neither redirect root nor stop the run. A link of root's is the site's choice.
- name: Look at {{ local_folder_own }}
  stat:
    path: "{{ local_folder_own }}"
    get_checksum: false
  register: local_folder_found

- name: Remove a user's link or file in its place
  file:
    path: "{{ local_folder_own }}"
    state: absent
  when: local_folder_found.stat.exists and local_folder_found.stat.uid != 0 and not local_folder_found.stat.isdir

- name: Keep it as a folder of root's
  file:
    path: "{{ local_folder_own }}"
    state: directory
    owner: root
    mode: "{{ local_folder_mode }}"
    follow: "{{ local_folder_found.stat.uid | default(none) == 0 }}"
