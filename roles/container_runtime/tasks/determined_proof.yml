# What shows only once the runtime is installed.

- name: Ask {{ container_runtime_name }} what it is
  shell: |
    echo "version: $({{ container_runtime_version_command }})"
    {% if container_runtime_needs_setuid %}
    libexec=$({{ container_runtime_name }} buildcfg | sed -n 's/^LIBEXECDIR=//p')
    [ -u "$libexec/apptainer/bin/starter-suid" ] || [ -u "$libexec/singularity/bin/starter-suid" ] || echo no-setuid
    {% endif %}
  register: container_runtime_installed
  changed_when: false

- include_tasks: check_version.yml
  vars:
    container_runtime_version: "{{ container_runtime_installed.stdout_lines[0] | replace('version: ', '') }}"
  when: container_runtime_source.stdout is not search('(?m)^version:')

- name: Name the workers that lack its setuid part
  warn:
    msg: >-
      The container runtime on {{ container_runtime_rootless | nodeset }} has no setuid part, without which Determined's
      shells and distributed experiments may hang. Add its -suid package to container_runtime_package.
  vars:
    container_runtime_rootless: >-
      {{ cluster_active | map('extract', hostvars) | selectattr('container_runtime_installed.stdout_lines', 'defined')
         | selectattr('container_runtime_installed.stdout_lines', 'contains', 'no-setuid')
         | map(attribute='inventory_hostname') | list }}
  when: container_runtime_rootless | length > 0
  run_once: true
