- name: Identify the system
  setup:
    gather_subset: ["!all"]

- name: Check that the system is supported
  assert:
    that: cluster_system in cluster_systems and ansible_facts.os_family in cluster_plan_platforms
    fail_msg: >-
      {{ inventory_hostname }} runs {{ ansible_facts.distribution }} {{ ansible_facts.distribution_version }}.
      The supported systems are {{ cluster_systems | reject('eq', cluster_system) | join(', ') }}.
    quiet: true
  any_errors_fatal: true

- name: Check that its release is recent enough
  assert:
    that: ansible_facts.distribution_version is version(cluster_plan_oldest, '>=')
    fail_msg: >-
      {{ inventory_hostname }} runs {{ ansible_facts.distribution }} {{ ansible_facts.distribution_version }}.
      Update it to {{ cluster_plan_oldest }} or later.
    quiet: true
  vars:
    cluster_plan_oldest: "{{ cluster_plan_platform.oldest[ansible_facts.distribution_major_version] }}"
  any_errors_fatal: true
  when: ansible_facts.distribution_major_version in cluster_plan_platform.oldest

- import_role: {name: slurm_install, tasks_from: check_source}
- import_role: {name: repositories, tasks_from: check}
- import_role: {name: existing_cluster}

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

- import_role: {name: cluster, tasks_from: lock}

# The one change that comes before the checks end, because they ask the package index.
- import_role: {name: mirrors}

- import_tasks: survey.yml
