- name: Wait for the nodes to report to the controller
  slurm_status:
    nodes: "{{ cluster_active_workers | difference(cluster_plan.kept_out | list) }}"
    partitions: "{{ cluster_plan.open_partitions }}"
  register: slurm_proof_status
  until: slurm_proof_status.silent | default([]) | length == 0 or slurm_proof_status.attempts | default(1) > slurm_wait_seconds | int
  retries: "{{ slurm_wait_seconds | int + 1 }}"
  delay: 1
  delegate_to: "{{ cluster_head }}"
  run_once: true

- name: Name the nodes that an administrator took out of service
  warn:
    msg: "Left out of service, as an administrator set it: {{ slurm_proof_status.held | join('; ') }}."
  when: slurm_proof_status.held | length > 0
  run_once: true

- name: Run a job on the idle nodes, as an ordinary user
  command:
    argv:
      - runuser
      - --user={{ slurm_test_user }}
      - --
      - srun
      - --job-name=hpcplay-proof
      - --partition={{ item.key }}
      - --nodelist={{ item.value | nodeset }}
      - --nodes={{ item.value | length }}
      - --ntasks-per-node=1
      - --time=1
      - --immediate=20
      - uname
      - -n
    chdir: /
  environment: {LC_ALL: C}
  loop: "{{ slurm_proof_status.idle | dict2items }}"
  loop_control: {label: "{{ item.key }}"}
  register: slurm_proof_jobs
  changed_when: false
  # Users' jobs may take the nodes first, and a partition's QoS may not let one job have them all.
  failed_when: >-
    slurm_proof_jobs.rc != 0
    and slurm_proof_jobs.stderr is not search('nodes are busy|Immediate execution impossible|accounting/QOS policy')
  delegate_to: "{{ cluster_head }}"
  run_once: true

- name: Say if no job could be tried
  warn:
    msg: No test job ran, because no node was free for one in a partition that is open to all.
  when: slurm_proof_jobs.results | default([]) | selectattr('rc', 'eq', 0) | list | length == 0
  run_once: true

- name: Check that every node is in service
  assert:
    that: cluster_node.hostname not in slurm_proof_status.faults
    fail_msg: >-
      {{ cluster_node.hostname }} takes no jobs: it is {{ slurm_proof_status.faults[cluster_node.hostname] | default('') }}.
      If it does not respond, see that it and the head reach each other on TCP ports 6817 and 6818.
      If Slurm drained it, mend the cause and run 'scontrol update nodename={{ cluster_node.hostname }} state=resume'.
    quiet: true

- name: Check that every node is healthy
  assert:
    that: cluster_node.hostname not in slurm_proof_status.sick
    fail_msg: >-
      {{ cluster_node.hostname }} takes no jobs, because the health check drained it:
      {{ slurm_proof_status.sick[cluster_node.hostname] | default('') }}.
      {{ 'Mend that, and it returns to service by itself.' if health_check_active
         else "The check is now off, so mend that and run 'scontrol update nodename=%s state=resume'."
              | format(cluster_node.hostname) }}
    quiet: true
