- import_role: {name: cluster, tasks_from: groups}
- import_role: {name: cluster, tasks_from: check}
- import_tasks: check.yml
- import_role: {name: cluster, tasks_from: nodes}
- import_tasks: slurm.yml
- import_role: {name: cluster, tasks_from: daemons}
  vars: {cluster_restoring: true}
- include_role: {name: cluster, tasks_from: settle}
  when: cluster_plan_meanwhile is defined
- import_role: {name: cluster, tasks_from: finish}
- include_tasks: determined.yml
  when: cluster_is_determined
