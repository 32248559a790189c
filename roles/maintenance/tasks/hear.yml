# Stops the run unless the controller hears from maintenance_nodes.

- run_once: true
  any_errors_fatal: true
  when: not ansible_check_mode
  block:
    - name: Wait for the nodes to report to the controller
      slurm_status:
        nodes: "{{ maintenance_nodes }}"
      register: maintenance_status
      until: maintenance_status.silent | default(['unknown']) == [] or maintenance_status.attempts | default(1) > maintenance_patience
      retries: "{{ maintenance_patience + 1 }}"
      delay: 1
      delegate_to: "{{ cluster_head }}"

    - name: Check that they have
      assert:
        that: maintenance_status.silent == []
        fail_msg: >-
          The controller does not hear from {{ maintenance_status.silent | nodeset }}, so the run stops here.
          doctor.yml may tell why.
        quiet: true
