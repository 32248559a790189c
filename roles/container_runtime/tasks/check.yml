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

- when: cluster_is_worker and container_runtime_for_determined and container_runtime_name == ''
  any_errors_fatal: true
  block:
    - name: Look for a container runtime of the site's
      shell: for name in {{ container_runtime_names | join(' ') }}; do command -v "$name"; done; true
      register: container_runtime_sites
      check_mode: false
      changed_when: false

    - name: Check that Determined has one
      assert:
        that: container_runtime_sites.stdout != ''
        fail_msg: >-
          Determined runs every task in a container, but {{ inventory_hostname }} has no runtime, and container_runtime is
          '{{ container_runtime }}'. Leave that unset for Podman, or name one of {{ container_runtime_names | join(', ') }}.
        quiet: true
