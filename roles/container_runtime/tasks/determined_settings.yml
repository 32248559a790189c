# The same folders as the wrapper's, for a job that calls the runtime in /usr/bin.

- when: container_runtime_name == 'podman'
  block:
    - name: Give Podman a storage.conf, if its package has none
      copy:
        content: |
          [storage]
          driver = "{{ container_runtime_driver }}"
          runroot = "/run/containers/storage"
          graphroot = "/var/lib/containers/storage"
        dest: /etc/containers/storage.conf
        mode: "0644"
        force: false

    - name: See whether the site has chosen where users' images go
      shell: grep -s '^[[:space:]]*rootless_storage_path' /etc/containers/storage.conf | grep -v '{{ container_runtime_mark }}$'
      register: container_runtime_site_path
      check_mode: false
      changed_when: false
      failed_when: false

    - name: Keep them on the local disk
      lineinfile:
        path: /etc/containers/storage.conf
        regexp: ^rootless_storage_path.*{{ container_runtime_mark }}$
        insertafter: ^\s*\[storage\]
        line: 'rootless_storage_path = "{{ container_runtime_store }}/$UID/containers/storage" {{ container_runtime_mark }}'
      when: container_runtime_site_path.stdout == ''

- when: container_runtime_name == 'enroot'
  block:
    - name: Create the folder for Enroot's settings
      file:
        path: /etc/enroot
        state: directory
        mode: "0755"

    - name: Give Enroot a folder that users can write to
      blockinfile:
        path: /etc/enroot/enroot.conf
        create: true
        mode: "0644"
        marker: "# {mark} hpcplay, which undoes changes in this block. Lines above it win."
        block: ENROOT_RUNTIME_PATH {{ container_runtime_run }}/$(id -u)/enroot
