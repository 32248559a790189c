# Sets existing_cluster_here for each node, and existing_cluster and cluster_kept for all.

- import_tasks: look.yml

- name: Check that its daemons come from the packages
  assert:
    that: existing_cluster_here.unpackaged == []
    fail_msg: >-
      {{ inventory_hostname }} has {{ existing_cluster_here.unpackaged | join(' and ') }}, which the packages of
      slurm_source '{{ slurm_source }}' did not bring. Two Slurms on one node would fight over its jobs.
      Move it to those packages first, as docs/adoption.md describes.
    quiet: true
  when: cluster_uses_slurm
  any_errors_fatal: true

- import_role: {name: cluster, tasks_from: require_head}

- name: See the same on a head that is outside --limit
  slurm_existing:
    package_query: "{{ existing_cluster_package_query }}"
    roster_file: "{{ cluster_roster_file }}"
    kept_file: "{{ cluster_kept_file }}"
  register: existing_cluster_outside
  delegate_to: "{{ cluster_head }}"
  run_once: true
  when: cluster_head not in ansible_play_hosts

- name: Note what the cluster has already
  set_fact:
    cluster_kept: "{{ witness.kept }}"
    existing_cluster:
      head: "{{ head }}"
      head_is_bare: "{{ bare }}"
      first_worker: "{{ workers | first | default('') }}"
      version: "{{ witness.package if witness.configured else '' }}"
      # Whether a controller that starts without saved jobs could kill any.
      needs_state: "{{ workers | length > 0 and (not head.recorded or first.jobs | length > 0) }}"
  vars:
    head: "{{ existing_cluster_head }}"
    workers: "{{ existing_cluster_workers }}"
    first: "{{ hostvars[workers | first].existing_cluster_here }}"
    bare: "{{ workers | length > 0 and not head.configured and not head.recorded }}"
    witness: "{{ first if bare else head }}"
  run_once: true

- name: Check that a bare head meets all of its nodes
  assert:
    that: cluster_members is subset(ansible_play_hosts_all)
    fail_msg: >-
      The head {{ cluster_head }} has no record of the nodes, so those outside --limit would lose their shares and
      open ports. Run without --limit.
    quiet: true
  run_once: true
  when: existing_cluster.head_is_bare

- include_role: {name: slurm_install, tasks_from: check}
  when: cluster_kept | length > 0
