# Moves what the mounts would hide to the shares, and mounts them. It follows move_check.yml.

- name: See whether Slurm runs
  command: scontrol ping
  register: shared_storage_controller
  check_mode: false
  changed_when: false
  failed_when: false
  delegate_to: "{{ cluster_head }}"
  run_once: true

- name: Forbid a rollback of the move
  rollback_barrier:
    reason: It moved data to the shares, which may have changed since. The originals are in folders named *.before-move-*.

- block:
    - name: Let no job start during the move
      slurm_drain:
        drained: "{{ dict(cluster_active_workers | product(['moving data to the shares'])) | combine(cluster_plan.kept_out) }}"
      delegate_to: "{{ cluster_head }}"
      run_once: true
      when: shared_storage_controller.rc == 0

    - import_tasks: move_no_jobs.yml

    - import_tasks: prepare.yml

    # Without the copy, the next run reads the exports again, should this one be cut short.
    - name: Trust root on the nodes that have data, so that their files keep their owners
      shell: |
        rm -f {{ shared_storage_exports_loaded }}
        {% for address in item.hosts | map('extract', cluster_plan.storage_addresses) %}
        exportfs -o {{ shared_storage_export_words }},rw,no_root_squash,no_all_squash {{ address }}:{{ item.path }} || exit
        {% endfor %}
      loop: "{{ shared_storage_plan.moves | selectattr('path', 'in', shared_storage_exports) | list }}"
      loop_control: {label: "{{ item.path }}"}
      register: shared_storage_trusted
      when: cluster_is_storage

    - include_tasks: move_share.yml
      loop: "{{ shared_storage_node.shares | selectattr('standing', 'eq', 'unmounted') | list }}"
      loop_control: {loop_var: shared_storage_share, label: "{{ shared_storage_share.path }}"}

    - import_tasks: boot.yml
    - import_tasks: spare_keys.yml
    - import_role: {name: health_check, tasks_from: refresh}
      when: cluster_is_worker

    # One that has failed may have neither its own data nor the share.
    - name: Note the workers that have finished
      set_fact:
        shared_storage_finished: "{{ cluster_active_workers }}"
      run_once: true

  always:
    - name: Stop trusting root on the nodes
      shell: exportfs -ra && cp {{ shared_storage_exports_file }} {{ shared_storage_exports_loaded }}
      when: shared_storage_trusted is defined and shared_storage_exports | length > 0

    - name: Let jobs start again on the workers that have finished
      slurm_drain:
        drained: "{{ cluster_plan.kept_out }}"
        resumed: "{{ shared_storage_finished | default([]) }}"
      delegate_to: "{{ cluster_head }}"
      run_once: true
      when: shared_storage_controller.rc == 0
