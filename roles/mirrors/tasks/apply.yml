- name: Create the folders for mirrors
  file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop: "{{ [mirrors_folder] + (['/etc/containers/registries.conf.d'] if mirror_registry else []) }}"

- name: Send the keys of the package repositories
  copy:
    src: "{{ item.key }}"
    dest: "{{ mirrors_folder }}/{{ item.key_file }}"
    mode: "0644"
  loop: "{{ mirrors_keyed }}"
  loop_control: {label: "{{ item.key }}"}
  notify: Read the package index from the mirrors

- name: Trust them
  rpm_key:
    key: "{{ mirrors_folder }}/{{ item.key_file }}"
  loop: "{{ mirrors_keyed }}"
  loop_control: {label: "{{ item.key }}"}
  when: mirrors_platform.imports_keys | default(false)

- name: List the distribution's keys
  find:
    paths: "{{ mirrors_platform.system_keys | dirname }}"
    patterns: "{{ mirrors_platform.system_keys | basename }}"
  register: mirrors_system_keys
  when: mirror_packages is truthy and 'system_keys' in mirrors_platform

- name: Point the node at the mirrors
  template:
    src: "{{ item.template }}"
    dest: "{{ item.path }}"
    mode: "0644"
  loop: "{{ (mirrors_platform.own + mirrors_everywhere) | selectattr('wanted') | list }}"
  loop_control: {label: "{{ item.path }}"}
  notify: Read the package index from the mirrors

- name: Set or take back the keys in the package manager's files
  blockinfile:
    path: "{{ item.path }}"
    block: "{{ lookup('template', item.template) if item.wanted else '' }}"
    marker: "# {mark} hpcplay's mirrors"
    state: "{{ 'present' if item.wanted else 'absent' }}"
    create: "{{ item.wanted }}"
  loop: "{{ mirrors_platform.shared }}"
  loop_control: {label: "{{ item.path }}"}
  notify: Read the package index from the mirrors

- name: Take out the mirrors that are no longer set
  file:
    path: "{{ item }}"
    state: absent
  loop: >-
    {{ (mirrors_platform.own + mirrors_everywhere) | rejectattr('wanted') | map(attribute='path') | list
       + ([] if mirrors_wanted else [mirrors_folder]) }}

# The checks that follow ask the index what it offers.
- meta: flush_handlers
