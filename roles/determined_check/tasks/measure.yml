# A host that gives no answer stays in the run, and its rows say so.
# Each command has a limit on the host. The timeout here is for a host that stops answering altogether.
- ignore_errors: true
  ignore_unreachable: true
  timeout: "{{ 60 * determined_check_settings.determined_check_timeout | int + 2 * determined_check_settings.determined_check_job_wait | int + 360 }}"
  block:
    - name: Measure the admin node
      determined_probe:
        probe: admin
        settings: "{{ determined_check_settings }}"
      register: determined_check_admin
      when: determined_check_host in ansible_play_hosts
      delegate_to: "{{ determined_check_host }}"
      run_once: true

    - name: Measure the workers
      determined_probe:
        probe: worker
        settings: "{{ determined_check_settings }}"
        admin: "{{ determined_check_admin }}"
      register: determined_check_survey
      when: "'workers' in group_names"

    - name: Measure the PBS server
      determined_probe:
        probe: pbs_server
        settings: "{{ determined_check_settings }}"
      register: determined_check_pbs
      when:
        - determined_check_admin.setup.scheduler | default('') == 'pbs'
        - group_names | intersect(['determined', 'head']) | length > 0 or determined_check_survey.output is defined

    # "check_mode: false" keeps the probes that act out of stored scripts. A dry run skips them.
    - name: Put out files and listeners for the workers to find
      determined_probe:
        probe: open
        settings: "{{ determined_check_settings }}"
        admin: "{{ determined_check_admin }}"
      register: determined_check_opened
      when: determined_check_acts
      check_mode: false
      delegate_to: "{{ determined_check_host }}"
      run_once: true

    - name: Look for them from the workers
      determined_probe:
        probe: reach
        settings: "{{ determined_check_settings }}"
        admin: "{{ determined_check_admin }}"
        opened: "{{ determined_check_opened }}"
      register: determined_check_reach
      when: determined_check_admin.output is defined and determined_check_survey.output is defined

    - name: Take the files and listeners away
      determined_probe:
        probe: close
        settings: "{{ determined_check_settings }}"
        admin: "{{ determined_check_admin }}"
        opened: "{{ determined_check_opened }}"
      register: determined_check_closed
      when: determined_check_acts
      check_mode: false
      delegate_to: "{{ determined_check_host }}"
      run_once: true

    - name: Run jobs as the launcher's user
      determined_probe:
        probe: jobs
        settings: "{{ determined_check_settings }}"
        admin: "{{ determined_check_admin }}"
      register: determined_check_jobs
      when: determined_check_acts
      check_mode: false
      delegate_to: "{{ determined_check_host }}"
      run_once: true
