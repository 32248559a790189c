- name: Check that Slurm supports this step
  slurm_upgrade_path:
    present: >-
      {{ (cluster_plan.roster | from_json).nodes | selectattr('name', 'in', cluster_slurm_hosts) | list
         | items2dict(key_name='name', value_name='slurm_version') }}
    coming: "{{ cluster_upgrade_targets }}"
    controllers: "{{ groups.head }}"
    accounting: "{{ groups.accounting | default([]) }}"
    slurm_conf: "{{ slurm_conf }}"
  run_once: true
  any_errors_fatal: true

- when: cluster_has_determined and cluster_upgrade_target != '' and (cluster_is_worker or cluster_is_determined)
  block:
    - name: Judge it by Determined's rules
      determined_versions:
        versions: {slurm: "{{ cluster_upgrade_target }}"}
      register: cluster_upgrade_verdict

    - name: Stop at a version that Determined does not support
      fail:
        msg: >-
          {{ cluster_upgrade_verdict.problems[0].message }} Choose another with upgrade_slurm_version, or set
          determined_allow_unsupported to true.
      when: cluster_upgrade_verdict.problems | length > 0 and not determined_allow_unsupported | bool
      any_errors_fatal: true
