- name: Say what the site's own job scripts displace
  warn:
    msg: >-
      slurm_conf sets {{ job_hooks_keys | zip(job_hooks_keys | map('lower')) | selectattr('1', 'in', job_hooks_lost)
                         | map('first') | join(' and ') }},
      so {{ 'jobs get no temporary directory of their own' if job_tmp_enabled | bool
            else "'module' works only in jobs that come from a login shell" if lmod_enabled | bool
            else "Determined's jobs get no XDG_RUNTIME_DIR for their containers" }}.
      To have both, run {{ job_hooks_program }} from your script and set job_hooks_called_by_site: true.
  when: job_hooks_lost | length > 0
  run_once: true
