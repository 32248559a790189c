- include_tasks: check_settings.yml
  when: monitoring_enabled
