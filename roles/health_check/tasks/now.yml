# So that the closing test sees what this run has mended, and not what the last periodic check found.
- name: Run the health check
  command: "{{ health_check_program }}"
  environment:
    SLURMD_NODENAME: "{{ cluster_node.hostname }}"
  register: health_check_result
  changed_when: health_check_result.stdout is search('(?m)^(drained|resumed)')
  # The closing test says more about a controller that does not answer.
  failed_when: false
