- name: See what this machine lets users' containers do
  shell: |
    ! systemd-detect-virt --quiet --container || echo nested
    [ -d {{ container_runtime_base }} ] || echo no-base
    [ "$(stat --file-system --format %T {{ container_runtime_base }} 2>/dev/null)" != overlayfs ] || echo on-overlay
  register: container_runtime_machine
  check_mode: false
  changed_when: false

- name: Create the folders for users' containers
  file:
    path: "{{ item.path }}"
    state: directory
    mode: "{{ item.mode }}"
  loop:
    # By itself, or it would get the mode of its sub-folder.
    - {path: "{{ container_runtime_base }}", mode: "0755", wanted: "{{ 'no-base' in container_runtime_machine.stdout }}"}
    - {path: "{{ container_runtime_run }}", mode: "1777"}
    - {path: "{{ container_runtime_wrapper | dirname }}", mode: "0755"}
    - {path: /etc/containers, mode: "0755", wanted: "{{ container_runtime_name == 'podman' }}"}
    - {path: /etc/containers/containers.conf.d, mode: "0755", wanted: "{{ container_runtime_name == 'podman' }}"}
  loop_control: {label: "{{ item.path }}"}
  when: item.wanted | default(true)

- import_role: {name: local_folder, tasks_from: own}
  vars:
    local_folder_own: "{{ container_runtime_store }}"
    local_folder_mode: "1777"

- include_role: {name: selinux_labels}
  vars:
    selinux_labels_rules:
      - pattern: "{{ container_runtime_store | replace('.', '[.]') }}(/.*)?"
        type: container_file_t
        roots: "{{ container_runtime_store }}"
    selinux_labels_booleans: "{{ ['virt_use_nfs'] + (['container_use_devices'] if cluster_gpus.present else []) }}"
  when: container_runtime_name == 'podman' and cluster_has_selinux

- name: Write the settings for users' containers
  template:
    src: "{{ item.src }}"
    dest: "{{ item.dest }}"
    mode: "0644"
  loop:
    - {src: wrapper.conf.j2, dest: /etc/slurm/container-runtime.conf}
    - {src: tmpfiles.conf.j2, dest: /etc/tmpfiles.d/user-containers.conf}
    - src: containers.conf.j2
      dest: /etc/containers/containers.conf.d/50-slurm.conf
      wanted: "{{ container_runtime_name == 'podman' }}"
  loop_control: {label: "{{ item.dest }}"}
  when: item.wanted | default(true)

- name: Install the wrapper that keeps them on the local disk
  copy:
    src: container-runtime
    dest: "{{ container_runtime_wrapper }}"
    mode: "0755"

- name: Put it ahead of {{ container_runtime_name }} on the PATH
  file:
    path: /usr/local/bin/{{ container_runtime_name }}
    src: "{{ container_runtime_wrapper }}"
    state: link
