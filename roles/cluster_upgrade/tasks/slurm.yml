# Once more, since hosts may have failed meanwhile.
- import_tasks: check_path.yml

- name: Forbid a rollback
  rollback_barrier:
    reason: It upgraded Slurm, and the old version cannot read what the new one has saved. restore.yml can bring a backup back.
  when: cluster_upgrade_target != ''

# A host's packages move together. So slurmdbd has a turn of its own only where it has no other daemon beside it.
- name: Put the hosts in Slurm's order
  set_fact:
    cluster_upgrade_turns: >-
      {{ ([database, servers | reject('in', database) | list] + workers | batch(maintenance_batch_size) | list
          + [moving | reject('in', servers + workers) | list]) | select | list }}
  vars:
    moving: "{{ cluster_upgrade_targets | list }}"
    servers: "{{ moving | select('in', groups.head + groups.accounting | default([])) | list }}"
    database: "{{ servers | reject('in', groups.head + groups.workers) | list }}"
    workers: "{{ moving | select('in', groups.workers) | reject('in', servers) | list }}"
  run_once: true

- include_tasks: turn.yml
  loop: "{{ cluster_upgrade_turns }}"
  loop_control: {loop_var: maintenance_hosts, label: "{{ maintenance_hosts | nodeset }}"}

- import_role: {name: cluster, tasks_from: settle}
