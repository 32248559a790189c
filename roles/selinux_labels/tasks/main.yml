# Turns on the booleans in selinux_labels_booleans, and makes selinux_labels_rules lasting. A rule has a "pattern" of
# paths and their "type". Its "roots" are shell words for the folders at the top of those paths.

- name: Turn on SELinux booleans
  seboolean:
    name: "{{ item }}"
    state: true
    persistent: true
  loop: "{{ selinux_labels_booleans | default([]) }}"

- when: selinux_labels_rules | default([]) | length > 0
  block:
    - import_role: {name: packages}
      vars:
        packages_subject: semanage
        packages_wanted: [policycoreutils-python-utils]

    - name: Tell SELinux the types of these paths
      sefcontext:
        target: "{{ item.pattern }}"
        setype: "{{ item.type }}"
      loop: "{{ selinux_labels_rules }}"
      loop_control: {label: "{{ item.pattern }}"}

    # Only the top is asked. What is made below it inherits its type, and may be millions of files.
    - name: Look for folders that have another type
      shell: |
        for root in {{ selinux_labels_rules | map(attribute='roots') | join(' ') }}; do
          [ -L "$root" ] || [ -z "$(restorecon -n -v "$root" 2>/dev/null)" ] || printf '%s\n' "$root"
        done
      register: selinux_labels_wrong
      check_mode: false
      changed_when: false

    - name: Relabel them
      command:
        argv: "{{ ['restorecon', '-R'] + selinux_labels_wrong.stdout_lines }}"
        expand_argument_vars: false
      when: selinux_labels_wrong.stdout != ''
