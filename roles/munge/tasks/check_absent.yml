# A node that keeps the old key is cut off, and the controller would give up its jobs.

- run_once: true
  block:
    - name: Check that the servers are in the run
      assert:
        that: munge_absent | intersect(groups.head + groups.accounting | default([])) == []
        fail_msg: This run does not reach {{ munge_absent | nodeset }}. Bring it up, and run without --limit.
        quiet: true

    - name: Ask which nodes run jobs
      slurm_status: {nodes: []}
      register: munge_status_before
      delegate_to: "{{ cluster_head }}"

    - name: Check that those are in the run
      assert:
        that: munge_cut_off == []
        fail_msg: >-
          Jobs run on {{ munge_cut_off | nodeset }}, which this run does not reach. A new key would cut them off.
          Run without --limit, or when those jobs have ended.
        quiet: true
      vars:
        munge_cut_off: "{{ munge_status_before.busy | difference(maintenance_nodes) }}"
        maintenance_hosts: "{{ ansible_play_hosts }}"

    - name: Name the nodes that keep the old key
      warn:
        msg: The old key stays on {{ munge_absent | nodeset }}, which can do no work until site.yml has reached it.
