- name: Check the container runtime's name
  assert:
    that: container_runtime_name in container_runtime_names
    fail_msg: >-
      container_runtime must be one of {{ container_runtime_names | join(', ') }}, not '{{ container_runtime }}'
      {{- ', since container_runtime_package is set' if container_runtime_name == '' else '' }}.
    quiet: true
  when: cluster_is_worker and (container_runtime_name != '' or container_runtime_named | length > 0)
  any_errors_fatal: true

- include_tasks: check_source.yml
  when: container_runtime_wanted
