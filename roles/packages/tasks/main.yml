# Installs packages_wanted. It upgrades nothing, and goes to the network only if something is missing.
# With packages_recommended: false it leaves out what they recommend.

- name: Look for {{ packages_subject }}
  command:
    argv: "{{ packages_platform.query + packages_wanted }}"
  register: packages_found
  check_mode: false
  changed_when: false
  failed_when: false

- name: Install {{ packages_subject }}
  package:
    name: "{{ packages_wanted }}"
    update_cache: true
    install_recommends: "{{ packages_recommended | default(omit) }}"
    # A daemon must not start before it is configured: slurmd would block the install for 90 seconds.
    policy_rc_d: 101
  when: packages_found.stdout_lines | select('eq', 'installed') | list | length < packages_wanted | length
