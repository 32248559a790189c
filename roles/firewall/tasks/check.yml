- include_tasks: survey.yml
  when: cluster_firewall | bool

- include_tasks: unmanaged.yml
  when: not cluster_firewall | bool and firewall_platform.starts_closed
