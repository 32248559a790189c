# Equal files do not prove that the daemons use equal keys, or that the clocks agree.

- name: Make a credential on the head
  command: munge --no-input
  register: munge_from_head
  changed_when: false
  delegate_to: "{{ cluster_head }}"
  run_once: true
  no_log: true

- when: not cluster_is_head
  block:
    - name: Decode the head's credential
      command:
        cmd: unmunge --no-output
        stdin: "{{ munge_from_head.stdout }}"
      register: munge_here
      changed_when: false
      failed_when: false
      no_log: true

    - name: Make a credential on each node
      command: munge --no-input
      register: munge_from_node
      changed_when: false
      no_log: true

    - name: Decode each node's credential on the head
      command:
        cmd: unmunge --no-output
        stdin: "{{ munge_from_node.stdout }}"
      register: munge_there
      changed_when: false
      failed_when: false
      delegate_to: "{{ cluster_head }}"
      no_log: true

    - name: Check that the head and each node trust each other
      assert:
        that: munge_status | int == 0
        fail_msg: >-
          {{ inventory_hostname }} and the head {{ cluster_head }} reject each other's credentials:
          {{ munge_faults[munge_status | int] | default('unmunge exits with ' ~ munge_status) }}.
        quiet: true
      vars:
        munge_status: "{{ munge_here.rc or munge_there.rc }}"
