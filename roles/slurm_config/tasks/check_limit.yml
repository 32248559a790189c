- name: Check that a run without the head keeps its slurm.conf
  template:
    src: slurm.conf.j2
    dest: /etc/slurm/slurm.conf
  check_mode: true
  register: slurm_config_on_head
  delegate_to: "{{ cluster_head }}"
  run_once: true
  when: cluster_head not in ansible_play_hosts_all

- name: Stop if it would not
  fail:
    msg: This changes slurm.conf, which must reach the head {{ cluster_head }} too. Run without --limit.
  run_once: true
  when: slurm_config_on_head is changed
