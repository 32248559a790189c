- ansible.posix.mount: "{{ item.args }}"
  register: result

- command:
    argv: [findmnt, --noheadings, --output, "SOURCE,OPTIONS", --mountpoint, "{{ item.args.path }}"]
  register: mounted
  changed_when: false
  failed_when: false

- assert:
    that:
      - result.changed == item.changed
      - mounted.stdout is search(item.shows)
      - mounted.stdout_lines | length < 2
    quiet: true
