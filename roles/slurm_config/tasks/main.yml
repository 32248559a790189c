- name: Say what to know about this plan
  warn:
    msg: "{{ item }}"
  loop: "{{ cluster_plan.notes }}"
  loop_control: {label: "{{ item | truncate(40) }}"}
  run_once: true

- name: Read the nodes that the head has now
  command: grep -so '^NodeName=[^ ]*' /etc/slurm/slurm.conf
  register: slurm_config_nodes
  check_mode: false
  changed_when: false
  failed_when: false
  when: cluster_is_head

- name: Forbid a rollback across a change of the node list
  rollback_barrier:
    reason: >-
      It changed the cluster's nodes, and the old slurm.conf could kill jobs or stop the controller.
      Edit the inventory and run site.yml instead.
  when:
    - cluster_is_head and slurm_config_nodes.rc == 0
    - slurm_config_nodes.stdout_lines | map('replace', 'NodeName=', '') | sort
      != cluster_plan.node_lines | map(attribute='NodeName') | sort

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
