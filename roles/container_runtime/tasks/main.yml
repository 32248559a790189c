- import_role: {name: packages}
  vars:
    packages_subject: "{{ container_runtime_name }}"
    packages_wanted: >-
      {{ container_runtime_packages
         + ([] if container_runtime_named or 'present' in container_runtime_source.stdout_lines
            else [container_runtime_usual])
         + ([container_runtime_setuid_package] if container_runtime_adds_setuid else [])
         + (container_runtime_platform.podman_helpers if container_runtime_name == 'podman' else []) }}
    packages_recommended: "{{ container_runtime_platform.recommended }}"

- include_role: {name: packages, tasks_from: file}
  loop: "{{ container_runtime_files }}"
  loop_control: {loop_var: packages_file}

- name: Look for the command {{ container_runtime_name }}
  shell: command -v {{ '/usr/bin/' if container_runtime_is_wrapped else '' }}{{ container_runtime_name }}
  register: container_runtime_command
  changed_when: false
  failed_when: false
  when: not ansible_check_mode

- name: Check that the package brought it
  assert:
    that: container_runtime_command.rc == 0
    fail_msg: >-
      {{ container_runtime_named | join(' and ') or container_runtime_usual }} is installed on {{ inventory_hostname }},
      but there is no /usr/bin/{{ container_runtime_name }}. See that container_runtime_package fits container_runtime.
    quiet: true
  when: not ansible_check_mode

- include_tasks: rootless.yml
  when: container_runtime_is_wrapped

- include_tasks: determined_settings.yml
  when: container_runtime_has_hook

- include_tasks: determined_proof.yml
  when: container_runtime_for_determined and not ansible_check_mode
