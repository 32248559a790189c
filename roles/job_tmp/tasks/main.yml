- import_role: {name: local_folder, tasks_from: own}
  vars:
    local_folder_own: "{{ job_tmp_root }}"
    local_folder_mode: "0755"

- name: Install the program that keeps jobs' temporary directories
  copy:
    content: "{{ item.content }}"
    dest: "{{ item.dest }}"
    owner: root
    group: root
    mode: "{{ item.mode }}"
  loop:
    - dest: "{{ job_tmp_program }}.conf"
      mode: "0644"
      content: |
        # Written by hpcplay, which undoes changes made here: set job_tmp_base instead.
        root={{ job_tmp_root | quote }}
    - dest: "{{ job_tmp_program }}"
      mode: "0755"
      content: "{{ lookup('file', 'job-tmp', rstrip=false) }}"
    - dest: /etc/tmpfiles.d/slurm-jobs.conf
      mode: "0644"
      content: |
        # Written by hpcplay. The first line spares long jobs' files from cleaning by age.
        # The second removes at boot what a crash left behind.
        d {{ job_tmp_root }} 0755 root root -
        R! {{ job_tmp_root }}/*
  loop_control: {label: "{{ item.dest }}"}
