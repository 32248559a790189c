- when: shared_storage_exports | length > 0
  block:
    - import_role: {name: packages}
      vars:
        packages_subject: the NFS server
        packages_wanted: "{{ shared_storage_platform.server_packages }}"

    - name: Create the folder for the exports
      file:
        path: "{{ shared_storage_exports_file | dirname }}"
        state: directory
        mode: "0755"

    - name: Export the shares to the cluster's nodes
      template:
        src: exports.j2
        dest: "{{ shared_storage_exports_file }}"
        mode: "0644"
      register: shared_storage_exports_written

    - name: Run the NFS server
      service:
        name: "{{ shared_storage_platform.server_unit }}"
        enabled: true
        state: started

    - name: See what it exports
      shell: cmp {{ shared_storage_exports_file }} {{ shared_storage_exports_loaded }} && exportfs -s
      register: shared_storage_exporting
      check_mode: false
      changed_when: false
      failed_when: false

    - name: Make it read the exports
      shell: exportfs -ra && cp {{ shared_storage_exports_file }} {{ shared_storage_exports_loaded }}
      vars:
        shared_storage_pairs: "{{ shared_storage_exporting.stdout | regex_findall('(?m)^(/\\S*)\\s+([^(\\s]+)') }}"
        shared_storage_missing: >-
          {% for path, clients in shared_storage_exports.items() -%}
          {{ clients | difference(shared_storage_pairs | selectattr('0', 'eq', path) | map('last') | list) | join }}
          {%- endfor %}
      when: shared_storage_exports_written is changed or shared_storage_missing | trim != ''

- name: Stop exporting
  shell: |
    rm -f {{ shared_storage_exports_file }} {{ shared_storage_exports_loaded }}
    exportfs -ra
  when: shared_storage_exports | length == 0
