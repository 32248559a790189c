- name: See which port sshd was reached on
  shell: echo "${SSH_CONNECTION-}"
  register: firewall_connection
  check_mode: false
  changed_when: false
  vars:
    # sudo would hide it.
    ansible_become: false

- name: Choose the firewall
  firewall_survey:
    usual: "{{ firewall_platform.usual }}"
    connection: "{{ firewall_connection.stdout }}"
    firewall_back_end: "{{ firewall_back_end }}"
    firewall_ports: "{{ firewall_ports }}"
    firewall_router: "{{ firewall_router }}"
    firewall_undo_seconds: "{{ firewall_undo_seconds }}"
  any_errors_fatal: true

- name: Check that the system has that firewall
  assert:
    that: firewall_host.back_end in firewall_platform.packages
    fail_msg: >-
      {{ inventory_hostname }} is to use {{ firewall_host.back_end }}, which {{ cluster_system }} does not package.
      Turn it off if it is on, and set firewall_back_end to {{ firewall_platform.usual }}.
    quiet: true
  any_errors_fatal: true

- name: List the gateways of the nodes
  set_fact:
    firewall_gateways: >-
      {{ cluster_active | map('extract', hostvars, ['firewall_host', 'gateways']) | flatten | unique | list }}
  run_once: true

# A gateway whose firewall runs without our routing rules has the site's.
- when: not firewall_router | bool and (firewall_host.routes or not firewall_host.running)
  any_errors_fatal: true
  block:
    - name: Check that the firewall cuts no node off
      assert:
        that: not firewall_own_addresses | intersect(firewall_gateways)
        fail_msg: >-
          {{ inventory_hostname }} is the gateway of other nodes, and a firewall would stop it passing on their traffic.
          Set firewall_router to true for it.
        quiet: true

    - name: Check that it cuts off no node outside this run
      assert:
        that: cluster_active | length == cluster_members | length
        fail_msg: >-
          {{ inventory_hostname }} passes on traffic, which a firewall would stop, and may be the gateway of
          {{ cluster_members | difference(cluster_active) | nodeset }}, which this run does not reach.
          Run on all nodes, or set firewall_router to true for it.
        quiet: true
      when: firewall_host.forwards
