# Sets cluster_leaving, so that the rest of the run plans the cluster without those hosts, and node_removal_nodes to
# their names in Slurm.

- run_once: true
  any_errors_fatal: true
  vars:
    node_removal_hosts: "{{ query('inventory_hostnames', [node] | flatten | join(',')) if node | default('') else [] }}"
    node_removal_servers: >-
      {{ cluster_groups_used | difference(['workers', 'login']) | select('in', groups) | map('extract', groups) | flatten }}
  block:
    - name: Check that a node is named
      assert:
        that: node_removal_hosts | length > 0
        fail_msg: >-
          Name the hosts to remove, as in -e node=node07. They must still be in the inventory.
          One that is gone from there, and has no jobs, is dropped by site.yml.
        quiet: true

    - name: Check that it can leave
      assert:
        that:
          - node_removal_hosts is subset(groups.workers + groups.login | default([]))
          - node_removal_hosts | intersect(node_removal_servers) == []
          - groups.workers | difference(node_removal_hosts) | length > 0
        fail_msg: >-
          Cannot remove {{ node_removal_hosts | nodeset }}. Only workers and login nodes can leave, none that is also a
          server, and one worker must stay. To end a server's work as a worker, drain it, take it out of 'workers'
          and run site.yml.
        quiet: true

    - name: Read the head's record of the nodes
      command: cat {{ cluster_roster_file }}
      register: node_removal_roster
      check_mode: false
      changed_when: false
      failed_when: false
      delegate_to: "{{ cluster_head }}"

    - name: Check that it has one
      assert:
        that: node_removal_roster.rc == 0
        fail_msg: The head {{ cluster_head }} has no record of the nodes. Run site.yml first.
        quiet: true

    - name: Note the nodes that leave
      set_fact:
        cluster_leaving: "{{ node_removal_hosts }}"
        node_removal_nodes: >-
          {{ (node_removal_roster.stdout | from_json).nodes | selectattr('name', 'in', node_removal_hosts)
             | map(attribute='hostname') | list }}

# They may be dead, so what is done to them is delegated.
- meta: end_host
  when: inventory_hostname in cluster_leaving
