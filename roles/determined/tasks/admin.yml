- import_tasks: software.yml

- name: Let determined run Slurm's commands for users
  template:
    src: sudoers.j2
    dest: "{{ determined_sudoers }}"
    owner: root
    group: root
    mode: "0440"
    validate: visudo -cf %s

- name: Create Determined's folders
  file:
    path: "{{ item.path }}"
    state: directory
    owner: "{{ item.owner | default(omit) }}"
    mode: "{{ item.mode | default(omit) }}"
  loop:
    - {path: "{{ determined_starting_config | dirname }}"}
    - {path: "{{ determined_token_dir }}", owner: determined, mode: "0700"}
  loop_control: {label: "{{ item.path }}"}

# Before the database's user, so that a run that is cut short cannot lose the password.
- name: Write a starting master.yaml
  template:
    src: master.yaml.j2
    dest: "{{ determined_starting_config }}"
    owner: root
    group: root
    mode: "0600"

- when: determined_local_database | bool
  block:
    - import_role: {name: postgresql}
    - import_tasks: database.yml

# Determined installs the master first, and upgrades the launcher first.
- include_tasks: supplied.yml
  loop: "{{ (['launcher', 'master'] if 'master' in determined_found else ['master', 'launcher'])
            | map('extract', determined_supplied) | flatten }}"
  loop_control: {loop_var: determined_package}
