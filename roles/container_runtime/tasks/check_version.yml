# Warns if container_runtime_version is too old for Determined.

- name: Compare {{ container_runtime_name }} with what Determined needs
  determined_versions:
    versions: "{{ {container_runtime_name | replace('podman', 'worker_podman'): container_runtime_version | string} }}"
  register: container_runtime_verdict

- name: Name the workers on which it is too old
  warn:
    msg: >-
      On {{ container_runtime_old | map(attribute='inventory_hostname') | nodeset }}:
      {{ container_runtime_old | map(attribute='container_runtime_verdict.problems.0.message') | unique | join(' ') }}
  vars:
    container_runtime_old: >-
      {{ cluster_active | map('extract', hostvars) | selectattr('container_runtime_verdict.problems', 'defined')
         | selectattr('container_runtime_verdict.problems') | list }}
  when: container_runtime_old | length > 0
  run_once: true
