- name: Check the settings of cgroup.conf
  assert:
    that:
      - >-
        [slurm_cgroup_constrain_cores, slurm_cgroup_constrain_ram, slurm_cgroup_constrain_swap,
         slurm_cgroup_constrain_devices] | map('string') | reject('match', cluster_switch_pattern) | list == []
      - >-
        [slurm_cgroup_allowed_ram_percent, slurm_cgroup_allowed_swap_percent, slurm_cgroup_max_ram_percent,
         slurm_cgroup_max_swap_percent] | map('string') | reject('match', '\d{1,4}(\.\d+)?\Z') | list == []
      - slurm_cgroup_allowed_devices | map('string') | reject('match', '/dev/\S+\Z') | list == []
    fail_msg: >-
      Each slurm_cgroup_constrain_* must be true or false, each slurm_cgroup_*_percent a plain number,
      and slurm_cgroup_allowed_devices a list of paths below /dev.
    quiet: true
  any_errors_fatal: true
