# Installs determined_package, a name or a file.

- when: determined_package not in determined_files
  block:
    - import_role: {name: packages}
      vars:
        packages_subject: "{{ determined_package }}"
        packages_wanted: ["{{ determined_package }}"]

    - name: Upgrade {{ determined_package }}, which is too old
      package:
        name: "{{ determined_package }}"
        state: latest
        update_cache: true
        lock_timeout: "{{ packages_lock_seconds }}"
      when: determined_package in determined_upgrades | default([])

- include_role: {name: packages, tasks_from: file}
  vars:
    packages_file: "{{ determined_package }}"
  when: determined_package in determined_files
