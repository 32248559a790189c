- include_tasks: check_admin.yml
  when: cluster_is_determined

- import_tasks: versions.yml
  vars:
    determined_judged: >-
      {{ {'slurm': cluster_node.slurm_version if cluster_is_worker or cluster_is_determined else none}
         | combine(determined_coming if cluster_is_determined else {}) }}
    # Java and Python are left out: a later one is installed beside an old one.
    determined_coming:
      podman: >-
        {{ none if determined_supplied.podman
           else determined_found.podman | default(determined_found.offered) | default(determined_old_podman[cluster_system])
                | default(none) }}
      postgresql: "{{ postgresql_found.version | default(none) if determined_local_database | bool else none }}"

- name: Stop at versions that Determined does not support
  fail:
    msg: |-
      {% for objection in determined_objections %}
      {{ objection }}
      {% endfor %}
      To go on all the same, set determined_allow_unsupported to true.
  when: determined_objections is truthy and not determined_allow_unsupported | bool
  run_once: true
  any_errors_fatal: true

- name: Name the versions that Determined does not support
  warn:
    msg: "{{ item }}"
  loop: "{{ determined_objections }}"
  loop_control: {label: "{{ item | truncate(40) }}"}
  run_once: true
