- name: Check the inventory's groups
  assert:
    that:
      - groups.head | default([]) | length in [1, 2]
      - groups.workers | default([]) | length > 0
    fail_msg: >-
      The inventory needs one host in the group 'head', or two for a backup controller, and at least one in 'workers';
      it has {{ groups.head | default([]) | length }} and {{ groups.workers | default([]) | length }}.
    quiet: true
  run_once: true

- name: Check the groups that take one host
  fail:
    msg: The group '{{ item }}' takes one host, but has {{ groups[item] | nodeset }}.
  loop: "{{ ['storage', 'accounting', 'determined'] | select('in', groups) | list }}"
  when: groups[item] | length > 1
  run_once: true

- name: Leave other hosts alone
  meta: end_host
  when: cluster_groups_used | intersect(group_names) | length == 0
