- import_tasks: service.yml
  vars:
    monitoring_unit: "{{ monitoring_platform.agent.unit }}"
    # Elsewhere gmond only sends.
    monitoring_listener: "{{ '127.0.0.1/8649' if cluster_is_monitoring else '' }}"
    monitoring_files:
      - {src: gmond.conf.j2, dest: "{{ monitoring_platform.agent_config }}"}

- when: cluster_is_monitoring
  block:
    - import_tasks: service.yml
      vars:
        monitoring_unit: "{{ monitoring_platform.server.unit }}"
        monitoring_listener: 127.0.0.1/8651
        monitoring_files:
          - {src: gmetad.conf.j2, dest: "{{ monitoring_platform.server_config }}"}

    - import_tasks: ganglia_pages.yml
