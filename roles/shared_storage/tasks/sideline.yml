# The run ends here for this worker, which must take no jobs while it lacks a share.

- import_role: {name: health_check, tasks_from: refresh}

- include_role: {name: health_check, tasks_from: now}
  when: health_check_refreshed

- when: not health_check_refreshed
  block:
    - name: See which shares are mounted
      command:
        argv: [findmnt, --list, --noheadings, --types, noautofs, --output, TARGET]
      register: shared_storage_mounted
      changed_when: false

    - name: See whether Slurm runs
      command: scontrol ping
      register: shared_storage_controller
      changed_when: false
      failed_when: false
      delegate_to: "{{ cluster_head }}"

    - name: Drain the worker until a run has mounted its shares
      slurm_drain:
        drained: "{{ {cluster_node.hostname: 'a share is not mounted'} }}"
      delegate_to: "{{ cluster_head }}"
      when:
        - shared_storage_controller.rc == 0
        - shared_storage_paths | difference(shared_storage_mounted.stdout_lines) | length > 0
