- name: Identify the system
  setup:
    gather_subset: ["!all"]

- name: Check that the system is supported
  assert:
    that: cluster_system in cluster_systems
    fail_msg: >-
      {{ inventory_hostname }} runs {{ ansible_facts.distribution }} {{ ansible_facts.distribution_version }}.
      The supported systems are {{ cluster_systems | join(', ') }}.
    quiet: true
  any_errors_fatal: true

- name: Read the settings that all nodes share
  set_fact:
    cluster_plan_agreed: {host: "{{ inventory_hostname }}", settings: "{{ cluster_plan_shared }}"}
  run_once: true

- name: Check that all nodes agree on them
  assert:
    that: cluster_plan_shared == cluster_plan_agreed.settings
    fail_msg: >-
      {{ inventory_hostname }} and {{ cluster_plan_agreed.host }} differ in
      {{ cluster_plan_shared | dict2items | difference(cluster_plan_agreed.settings | dict2items)
         | map(attribute='key') | join(', ') }}.
      Set that for the whole cluster, in group_vars/all.yml.
    quiet: true
  any_errors_fatal: true

# The one change that comes before the checks end, because they ask the package index.
- import_role: {name: mirrors}

- import_tasks: survey.yml
