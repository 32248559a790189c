- name: Look for the distribution's sources
  command:
    argv: "{{ ['ls', '--'] + nvidia_platform.sources | list }}"
  register: nvidia_sources
  check_mode: false
  changed_when: false
  failed_when: false

# Each goes right after "main", on the lines that lack it.
- name: Enable the components that hold the driver
  replace:
    path: "{{ item.0 }}"
    regexp: ^(?![^#\n]*[ \t]{{ item.1 }}(?!\S))({{ nvidia_platform.sources[item.0] }}[^#\n]*[ \t]main)(?!\S)
    replace: \1 {{ item.1 }}
  loop: "{{ nvidia_sources.stdout_lines | product(nvidia_distribution.components | reverse | list) | list }}"
