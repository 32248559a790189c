- name: Install {{ packages_subject }}
  package:
    name: "{{ packages_wanted }}"
    lock_timeout: "{{ packages_lock_seconds }}"
    update_cache: "{{ packages_platform.options.update_cache | default(omit) }}"
    policy_rc_d: "{{ packages_platform.options.policy_rc_d | default(omit) }}"
    install_recommends: "{{ packages_platform.options.install_recommends | default(omit) }}"
    install_weak_deps: "{{ packages_platform.options.install_weak_deps | default(omit) }}"
    disable_recommends: "{{ packages_platform.options.disable_recommends | default(omit) }}"
