- include_tasks: check_settings.yml
  when: nvidia_wants_driver or nvidia_wants_toolkit

- include_tasks: check_version.yml
  when: cluster_has_determined and cluster_gpus.version != ''
