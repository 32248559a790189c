- name: Wait for data from every node
  shell: |
    deadline=$(($(date +%s) + {{ monitoring_wait_seconds | int }}))
    while :; do
      heard=$({{ monitoring_queries[monitoring_kind] }})
      silent=$(printf '%s\n' {{ monitoring_names | map('quote') | join(' ') }} | grep -vixF -e "$heard")
      [ -n "$silent" ] && [ "$(date +%s)" -lt "$deadline" ] || break
      sleep 1
    done
    echo "$silent"
  vars:
    monitoring_names: "{{ cluster_active | map('extract', cluster_plan.hostnames) | list }}"
  register: monitoring_silent
  changed_when: false
  when: cluster_is_monitoring

- name: Check that every node is monitored
  assert:
    that: cluster_node.hostname not in hostvars[item].monitoring_silent.stdout_lines
    fail_msg: "{{ item }} has no data from {{ inventory_hostname }}. {{ monitoring_paths[monitoring_kind] }}."
    quiet: true
  loop: "{{ groups.monitoring | intersect(cluster_active) }}"
