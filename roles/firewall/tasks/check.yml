- include_tasks: survey.yml
  when: cluster_firewall | bool
