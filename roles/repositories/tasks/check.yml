- include_tasks: check_{{ repositories_platform.kind }}.yml
  when: repositories_wanted
