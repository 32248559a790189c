- include_role: {name: lmod}
  when: lmod_enabled | bool
- include_role: {name: job_tmp}
  when: cluster_is_worker and job_tmp_enabled | bool
- include_role: {name: container_runtime}
  when: container_runtime_wanted
# After the programs that it calls.
- include_role: {name: job_hooks}
  when: cluster_is_worker and job_hooks_keys | length > 0
- include_role: {name: health_check}
  when: cluster_is_worker and health_check_active
- include_role: {name: mpi}
  when: cluster_submits and cluster_mpi | bool
