- name: Look for a firewall that has no rules for the cluster
  shell: systemctl is-active --quiet firewalld && [ ! -e /etc/firewalld/policies/hpcplay.xml ] && echo closed
  register: firewall_unmanaged
  check_mode: false
  changed_when: false
  failed_when: false

- name: Name the nodes that have one
  warn:
    msg: >-
      firewalld runs on {{ firewall_closed | nodeset }}, and blocks the cluster unless the site has opened its ports.
      Set cluster_firewall: true to have them opened.
  vars:
    firewall_closed: >-
      {{ cluster_active | map('extract', hostvars) | selectattr('firewall_unmanaged.stdout', 'defined')
         | selectattr('firewall_unmanaged.stdout') | map(attribute='inventory_hostname') | list }}
  when: firewall_closed | length > 0
  run_once: true
