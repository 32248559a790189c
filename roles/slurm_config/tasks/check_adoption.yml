- name: Check that the head is in the run
  assert:
    that: cluster_head in ansible_play_hosts
    fail_msg: The head {{ cluster_head }} was set up by hand. Adopt the cluster with a run without --limit.
    quiet: true
  run_once: true

- name: Compare the hand-written files with the new ones
  slurm_adoption:
    slurm_text: "{{ lookup('template', 'slurm.conf.j2') if cluster_is_head else omit }}"
    cgroup_text: "{{ lookup('template', 'cgroup.conf.j2') if cluster_is_worker else omit }}"
    slurmdbd_settings: "{{ slurmdbd_settings if cluster_is_accounting else omit }}"
    slurm_conf: "{{ slurm_conf }}"
    slurmdbd_conf: "{{ slurmdbd_conf or {} if cluster_is_accounting else omit }}"
    hostnames: "{{ cluster_plan.hostnames if cluster_is_head else omit }}"
    groups: "{{ cluster_inventory if cluster_is_head else omit }}"
  register: slurm_config_losses
  any_errors_fatal: true

- name: Stop if partitions or settings would be lost
  fail:
    msg: |-
      This cluster was set up by hand, and the new files would lose some of that. Nothing was changed.
      {% for sentence in slurm_config_unkept %}
      - {{ sentence }}
      {% endfor %}
      {% if slurm_config_keeping %}
      Add this to group_vars/all.yml, merged with what it has:

      {{ slurm_config_keeping | to_nice_yaml(indent=2, sort_keys=false) }}
      {% endif %}
      To go on without, pass -e slurm_adopt_discard=true.
  vars:
    slurm_config_all_losses: "{{ cluster_active | map('extract', hostvars, 'slurm_config_losses') | list }}"
    slurm_config_unkept: "{{ slurm_config_all_losses | map(attribute='unkept') | flatten | unique | list }}"
    slurm_config_keeping: "{{ slurm_config_all_losses | map(attribute='variables') | list | combine }}"
  when: slurm_config_unkept | length > 0 or slurm_config_keeping | length > 0
  run_once: true
  any_errors_fatal: true
