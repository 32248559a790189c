# Under SELinux, logrotate touches only what is labelled as a log.

- import_role: {name: packages}
  vars:
    packages_subject: semanage
    packages_wanted: "{{ log_rotation_platform.label_packages }}"

- name: Declare that Slurm's log folder holds logs
  sefcontext:
    target: "{{ slurm_log_dir | replace('.', '\\.') }}(/.*)?"
    setype: var_log_t

- name: Find what lacks that label
  command:
    argv: [restorecon, -R, -n, -v, "{{ slurm_log_dir }}"]
  register: log_rotation_mislabelled
  changed_when: false

- name: Label it
  command:
    argv: [restorecon, -R, "{{ slurm_log_dir }}"]
  when: log_rotation_mislabelled.stdout | length > 0
