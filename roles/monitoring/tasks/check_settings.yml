- any_errors_fatal: true
  block:
    - name: Check the settings of monitoring
      assert:
        that:
          - monitoring_kind in ['prometheus', 'ganglia']
          - monitoring_retention_days | string is match('[1-9]\d{0,3}\Z')
          - monitoring_wait_seconds | string is match('\d{1,5}\Z')
          - monitoring_scrape_configs | type_debug == 'list'
          - monitoring_scrape_configs | selectattr('job_name', 'defined') | rejectattr('job_name', 'eq', 'node') | list
            == monitoring_scrape_configs
        fail_msg: >-
          cluster_monitoring must be prometheus or ganglia, monitoring_retention_days and monitoring_wait_seconds
          whole numbers, and monitoring_scrape_configs a list of mappings, each with a job_name other than 'node'.
        quiet: true

    - name: Check the address that Prometheus listens on
      assert:
        that: monitoring_address in monitoring_choices
        fail_msg: On {{ inventory_hostname }}, monitoring_address must be one of {{ monitoring_choices | join(', ') }}.
        quiet: true
      vars:
        monitoring_choices: "{{ ['0.0.0.0', '127.0.0.1'] + cluster_node.addresses.all | map('regex_replace', '/.*', '') | list }}"
      when: cluster_is_monitoring

    - name: Check that Ganglia is packaged
      assert:
        that: cluster_system in monitoring_ganglia_systems
        fail_msg: >-
          {{ inventory_hostname }} runs {{ cluster_system }}, but Ganglia can be set up only on
          {{ monitoring_ganglia_systems | join(', ') }}, which packages it.
          Leave cluster_monitoring at prometheus.
        quiet: true
      when: monitoring_kind == 'ganglia'
