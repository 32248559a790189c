# All hosts come here for each batch, which keeps the batches in their order.
- include_tasks: batch.yml
  when: inventory_hostname in maintenance_hosts
