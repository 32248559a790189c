- name: Check the groups for Determined
  assert:
    that:
      - groups.determined | default([]) | length == 1
      - groups.workers | default([]) | length > 0
    fail_msg: >-
      The inventory needs the admin node alone in the group 'determined', and at least one host in 'workers';
      it has {{ groups.determined | default([]) | length }} and {{ groups.workers | default([]) | length }}.
    quiet: true
  run_once: true

- name: Leave other hosts out of the check
  meta: end_host
  when: group_names | intersect(['determined', 'workers', 'head']) | length == 0 and not determined_check_after_site | default(false)

- import_tasks: check.yml
- import_tasks: measure.yml

- run_once: true
  block:
    - name: Judge the cluster for Determined
      determined_verdict:
        settings: "{{ determined_check_settings }}"
        admin_name: "{{ determined_check_host }}"
        admin: "{{ determined_check_admin }}"
        opened: "{{ determined_check_opened }}"
        closed: "{{ determined_check_closed }}"
        jobs: "{{ determined_check_jobs }}"
        pbs_servers: "{{ ansible_play_hosts | map('extract', hostvars, 'determined_check_pbs') | select('defined') | list }}"
        workers: "{{ determined_check_workers }}"
        surveys: "{{ determined_check_workers | map('extract', hostvars, 'determined_check_survey') | map('default', none) | list }}"
        reaches: "{{ determined_check_workers | map('extract', hostvars, 'determined_check_reach') | map('default', none) | list }}"
      register: determined_check_verdict

    # The report is the run's output, and no change to a host.
    - name: Write the report
      copy:
        content: "{{ determined_check_verdict.rows | to_nice_json(sort_keys=false) }}\n"
        dest: "{{ determined_check_report }}"
      when: determined_check_report != ''
      changed_when: false
      check_mode: false
      diff: false
      delegate_to: localhost
      vars: {ansible_become: false, ansible_connection: local}

    - name: Name what the site must still provide for Determined
      warn:
        msg: "Short of what Determined needs: {{ determined_check_verdict.unmet | join(', ') }}. See the table."
      when: determined_check_verdict.unmet | length > 0 and determined_check_fatal | length == 0

    - name: Fail if the cluster is not ready for Determined
      fail:
        msg: "Not ready for Determined: {{ determined_check_fatal | join(', ') }}. The table has the fixes."
      when: determined_check_fatal | length > 0
