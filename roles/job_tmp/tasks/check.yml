- import_role: {name: local_folder}
  vars:
    local_folder_variable: job_tmp_base
  when: cluster_is_worker and job_tmp_enabled | bool
