- name: Check the worker's resources and features
  slurm_node_settings:
    slurm_gres: "{{ slurm_gres }}"
    slurm_gpu_type: "{{ slurm_gpu_type | lower }}"
    slurm_gpu_wait_seconds: "{{ slurm_gpu_wait_seconds }}"
    slurm_features: "{{ slurm_features }}"
  any_errors_fatal: true
  when: cluster_is_worker
