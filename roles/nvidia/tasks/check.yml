- include_tasks: check_settings.yml
  when: nvidia_wants_driver or nvidia_wants_toolkit
