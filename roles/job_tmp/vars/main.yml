job_tmp_program: /etc/slurm/job-tmp
job_tmp_root: "{{ [job_tmp_base, 'slurm-jobs'] | path_join }}"
