# Starts a playbook that works on the cluster as it is, and so needs no plan.

- import_role: {name: cluster, tasks_from: groups}
- import_tasks: check.yml

- name: Identify the system
  setup:
    gather_subset: ["!all"]

- import_role: {name: cluster, tasks_from: lock}
