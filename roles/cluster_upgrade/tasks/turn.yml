# All hosts come here for each turn, which keeps the turns in their order.
- include_tasks: move.yml
  when: inventory_hostname in maintenance_hosts
