- name: Say what to know about this plan
  warn:
    msg: "{{ item }}"
  loop: "{{ cluster_plan.notes }}"
  loop_control: {label: "{{ item | truncate(40) }}"}
  run_once: true

# Once more, since jobs have come and gone meanwhile.
- import_tasks: check_jobs.yml
  vars: {slurm_config_drains: true}

- import_tasks: keep_good.yml

- name: See whether the nodes change
  slurm_node_change:
    wanted: "{{ lookup('template', 'slurm.conf.j2') }}"
  register: slurm_config_nodes
  when: cluster_is_head

- name: Forbid a rollback across a change of the node list
  rollback_barrier:
    reason: >-
      It changed the cluster's nodes or their GPUs, and the old slurm.conf could kill jobs or stop the controller.
      Edit the inventory and run site.yml instead.
  when: cluster_is_head and slurm_config_nodes.differ

# Before the head's record of the nodes, which ends the adoption.
- name: Record what is kept from the cluster's former setup
  copy:
    content: "{{ {'format': 1, 'variables': cluster_kept} | to_json }}\n"
    dest: "{{ cluster_kept_file }}"
    mode: "0644"
  when: cluster_kept | length > 0

# Before slurm.conf, so that it never holds a node that the head has no record of.
- name: Record the nodes on the head
  copy:
    content: "{{ cluster_plan.roster }}"
    dest: "{{ cluster_roster_file }}"
    mode: "0644"
  when: cluster_is_controller

# upgrade.yml comes here a second time, when the state has moved already.
- include_role: {name: controller_state, tasks_from: move}
  when: controller_state_moves and slurm_config_written is not defined

- import_role: {name: cluster, tasks_from: require_head}

- name: Write slurm.conf
  template:
    src: slurm.conf.j2
    dest: /etc/slurm/slurm.conf
    owner: root
    group: root
    mode: "0644"
    validate: "{{ slurm_config_validate }}"
  register: slurm_config_written
  notify: Slurm configuration changed

- name: Name the nodes that are left with the old slurm.conf
  warn:
    msg: >-
      slurm.conf has changed, but not on {{ slurm_config_left_behind | nodeset }}, which this run does not reach.
      Run site.yml on them soon: Slurm expects the same file everywhere.
  when: cluster_is_head and slurm_config_written is changed and slurm_config_left_behind | length > 0

- notify: Slurm configuration changed
  block:
    - import_tasks: cgroups.yml

- include_role: {name: slurm_gres}
  when: slurm_gres_lines | length > 0 or cluster_gpus.gres_conf == 'hpcplay'
