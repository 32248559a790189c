- run_once: true
  any_errors_fatal: true
  delegate_to: "{{ cluster_backup_part.host }}"
  block:
    - name: Make a private folder on {{ cluster_backup_part.host }}
      command: install -d -m 700 {{ cluster_backup_stage }}

    - name: Pack {{ cluster_backup_part.title }}
      script: "{{ cluster_backup_part.pack }}"
      register: cluster_backup_packed

    - name: Note what it is of
      set_fact:
        cluster_backup_controller: "{{ cluster_backup_packed.stdout }}"
      when: cluster_backup_part.name == 'controller' and not ansible_check_mode

    - name: Fetch it
      fetch:
        src: "{{ cluster_backup_stage }}/{{ item }}"
        dest: "{{ cluster_backup_folder }}/"
        flat: true
      loop: "{{ cluster_backup_part.files }}"
  always:
    - name: Remove it from {{ cluster_backup_part.host }}
      command: rm -rf {{ cluster_backup_stage }}
