- name: Say what to know about this plan
  warn:
    msg: "{{ item }}"
  loop: "{{ cluster_plan.notes }}"
  loop_control: {label: "{{ item | truncate(40) }}"}
  run_once: true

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

# Before slurm.conf, so that it never holds a node that the head has no record of.
- name: Record the nodes on the head
  copy:
    content: "{{ cluster_plan.roster }}"
    dest: "{{ cluster_roster_file }}"
    mode: "0644"
  when: cluster_is_controller

- include_role: {name: controller_state, tasks_from: move}
  when: controller_state_moves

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

- name: Write cgroup.conf
  template:
    src: cgroup.conf.j2
    dest: /etc/slurm/cgroup.conf
    owner: root
    group: root
    mode: "0644"
  notify: Slurm configuration changed

- name: Write the list of allowed devices
  template:
    src: cgroup_allowed_devices_file.conf.j2
    dest: /etc/slurm/cgroup_allowed_devices_file.conf
    owner: root
    group: root
    mode: "0644"
  when: cluster_plan.confined and cluster_node.slurm_version is version('22.05', '<')

- include_role: {name: slurm_gres}
  when: slurm_gres_lines | length > 0 or cluster_gpus.gres_conf == 'hpcplay'
