# Installs container_runtime_file. A copy stays on the worker, so that later runs need not send it again.

- when: container_runtime_file in container_runtime_sent
  block:
    - name: Create the folder for package files
      file:
        path: "{{ container_runtime_copies }}"
        state: directory
        mode: "0755"

    - name: Send {{ container_runtime_file | basename }}
      copy:
        src: "{{ lookup('first_found', container_runtime_file) }}"
        dest: "{{ container_runtime_copies }}/{{ container_runtime_file | basename }}"
        mode: "0644"
      register: container_runtime_copy

- name: Install {{ container_runtime_file | basename }}
  package:
    deb: "{{ container_runtime_path if container_runtime_is_deb else omit }}"
    policy_rc_d: "{{ 101 if container_runtime_is_deb else omit }}"
    name: "{{ omit if container_runtime_is_deb else container_runtime_path }}"
    # The site vouches for the file, as for a .deb. Those of Apptainer and Enroot are not signed.
    disable_gpg_check: "{{ omit if container_runtime_is_deb else true }}"
  vars:
    container_runtime_is_deb: "{{ container_runtime_platform.file_type == 'deb' }}"
    container_runtime_path: >-
      {{ container_runtime_copies ~ '/' ~ container_runtime_file | basename
         if container_runtime_file in container_runtime_sent else container_runtime_file }}
  when: not container_runtime_unsent

- name: Install {{ container_runtime_file | basename }} once it is there
  debug:
    msg: Its package and what that depends on are known after apply.
  changed_when: true
  when: container_runtime_unsent
