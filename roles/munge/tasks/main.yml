# Before the package, which makes a key of its own that a stored script could not be given.
- name: Make a key on the head, if it has none
  shell: '[ -e {{ munge_key_file }} ] || head -c 768 /dev/urandom | base64 -w 0'
  register: munge_new_key
  check_mode: false
  changed_when: false
  no_log: true
  when: cluster_is_head

- import_role: {name: packages}
  vars:
    packages_subject: munge
    packages_wanted: "{{ munge_platform.packages }}"

- name: Keep munge's folders private
  file:
    path: "{{ item.path }}"
    state: directory
    owner: munge
    group: munge
    mode: "{{ item.mode }}"
  loop:
    - {path: /etc/munge, mode: "0700"}
    - {path: /var/log/munge, mode: "0700"}
    - {path: /var/lib/munge, mode: "0711"}
  loop_control: {label: "{{ item.path }}"}

- include_tasks: take_over.yml
  when: cluster_is_head and existing_cluster.head_is_bare | default(false)

- import_tasks: key.yml

- import_tasks: service.yml
