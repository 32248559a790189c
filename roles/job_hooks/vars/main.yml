# Slurm takes one TaskProlog, so all that hpcplay does around a job goes through this one program.
job_hooks_program: /etc/slurm/job-hooks

job_hooks_keys: >-
  {{ ['Prolog', 'Epilog', 'TaskProlog'] if job_tmp_enabled | bool
     else ['TaskProlog'] if lmod_enabled | bool or container_runtime_for_determined else [] }}

# The keys that slurm_conf has taken over, without passing the call on.
job_hooks_lost: >-
  {{ [] if job_hooks_called_by_site | bool else job_hooks_keys | map('lower') | intersect(job_hooks_site_keys) }}
job_hooks_site_keys: "{{ slurm_conf | map('lower') | list if slurm_conf is mapping else [] }}"

# With only some of its three calls, a job's folder would be made and never removed.
job_hooks_parts: >-
  {{ ([job_tmp_program] if job_tmp_enabled | bool and not job_hooks_lost else [])
     + ([lmod_job_program] if lmod_installs else [])
     + ([container_runtime_wrapper] if container_runtime_has_hook else []) }}

job_hooks_slurm_conf: "{{ dict(job_hooks_keys | product([job_hooks_program])) }}"
