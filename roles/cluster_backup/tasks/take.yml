- run_once: true
  any_errors_fatal: true
  block:
    - name: Read the head's boot id, and its name for the cluster
      shell: cat /proc/sys/kernel/random/boot_id; sed -n 's/^ *ClusterName=\([[:alnum:]_-]*\).*/\1/Ip' /etc/slurm/slurm.conf
      register: cluster_backup_head
      check_mode: false
      changed_when: false
      failed_when: false
      delegate_to: "{{ cluster_head }}"

    - name: Name the backup
      set_fact:
        cluster_backup_folder: "{{ backup_dir | expanduser | realpath }}/{{ now(true, '%Y%m%dT%H%M%SZ') }}"
      vars:
        cluster_kept: {cluster_name: "{{ cluster_backup_head.stdout_lines[1] | default('cluster') | lower }}"}

    - name: Say if it would be lost with the head
      warn:
        msg: hpcplay runs on the head. Unless {{ cluster_backup_folder }} lies on other storage, copy it elsewhere.
      when: cluster_backup_head.stdout_lines[0] == maintenance_own_boot

    - include_tasks: part.yml
      loop: "{{ cluster_backup_parts | selectattr('wanted') | list }}"
      loop_control: {loop_var: cluster_backup_part, label: "{{ cluster_backup_part.name }}"}

    # Last, since it marks the backup as whole.
    - name: Describe the backup
      copy:
        content: "{{ cluster_backup_description | to_nice_json(sort_keys=false) }}\n"
        dest: "{{ cluster_backup_folder }}/backup.json"
        mode: "0644"
      delegate_to: localhost
      vars: {ansible_become: false, ansible_connection: local}
      when: not ansible_check_mode

    - name: Say that Determined's database is elsewhere
      warn:
        msg: Determined's database is not on its admin node, and so not in the backup.
      when: cluster_has_determined and not cluster_backup_has_determined

    - name: Say where the backup is
      debug:
        msg: "{{ cluster_backup_folder }}"
