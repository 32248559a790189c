- import_role: {name: packages}
  vars:
    packages_subject: "{{ monitoring_kind | capitalize }}"
    packages_wanted: >-
      {{ monitoring_platform.agent.packages + (monitoring_platform.server.packages if cluster_is_monitoring else []) }}
    # The node exporter recommends daemons for IPMI and SMART, and jobs for timers.
    packages_recommended: false

- include_tasks: "{{ monitoring_kind }}.yml"

- import_tasks: proof.yml
  when: not ansible_check_mode
