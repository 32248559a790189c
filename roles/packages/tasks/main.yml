# Installs packages_wanted. It upgrades nothing, and goes to the network only if something is missing.
# With packages_recommended: false it leaves out what they recommend.

- name: Look for {{ packages_subject }}
  command:
    argv: "{{ packages_platform.query + packages_wanted }}"
    expand_argument_vars: false
  register: packages_found
  check_mode: false
  changed_when: false
  failed_when: false

- name: Install {{ packages_subject }}
  package:
    name: "{{ packages_wanted }}"
    lock_timeout: "{{ packages_lock_seconds }}"
    update_cache: "{{ packages_platform.options.update_cache | default(omit) }}"
    policy_rc_d: "{{ packages_platform.options.policy_rc_d | default(omit) }}"
    install_recommends: "{{ packages_platform.options.install_recommends | default(omit) }}"
    install_weak_deps: "{{ packages_platform.options.install_weak_deps | default(omit) }}"
    disable_recommends: "{{ packages_platform.options.disable_recommends | default(omit) }}"
  when: >-
    packages_found.rc != 0 and packages_wanted | length > 0
    or packages_found.stdout_lines | select('eq', 'installed') | list | length < packages_wanted | length
