- import_tasks: service.yml
  vars:
    monitoring_unit: "{{ monitoring_platform.agent.unit }}"
    monitoring_listener: "{{ monitoring_own_address }}/9100"
    monitoring_files:
      - {src: node-exporter.j2, dest: "{{ monitoring_platform.agent_arguments }}"}

- when: cluster_is_monitoring
  block:
    - name: Install the page of graphs
      copy:
        src: index.html
        dest: "{{ monitoring_platform.pages }}/"
        mode: "0644"
        directory_mode: "0755"

    - import_tasks: service.yml
      vars:
        monitoring_unit: "{{ monitoring_platform.server.unit }}"
        monitoring_listener: "{{ monitoring_server_address }}/9090"
        monitoring_files:
          - {src: prometheus.yml.j2, dest: "{{ monitoring_platform.config }}", validate: promtool check config %s}
          - {src: prometheus.j2, dest: "{{ monitoring_platform.server_arguments }}"}
