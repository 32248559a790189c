- name: Look for jobs
  slurm_jobs:
  register: shared_storage_jobs

- name: Check that none runs
  assert:
    that: not shared_storage_jobs.running
    fail_msg: Jobs run on {{ inventory_hostname }}, and may use the data. Wait for them to end, or cancel them.
    quiet: true
  any_errors_fatal: true
