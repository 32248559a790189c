- import_role: {name: local_folder}
  vars:
    local_folder_variable: job_tmp_base
    # A worker without a disk has nothing better, and must not be refused over a setting that nobody made.
    local_folder_may_be_remote: "{{ job_tmp_base == '/var/tmp' }}"
  when: cluster_is_worker and job_tmp_enabled | bool
