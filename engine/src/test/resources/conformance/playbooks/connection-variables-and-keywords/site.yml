- hosts: workers
  gather_subset: min
  tasks:
    - set_fact: {port: 8080, cacheable: true}
    - set_fact:
        own: "{{ [ansible_host, ansible_user, ansible_port | default(none), ansible_facts.port] }}"
    - set_fact:
        delegated: "{{ [ansible_host, ansible_user, ansible_port] }}"
      delegate_to: head1
    - set_fact:
        by_keyword: "{{ ansible_user }}"
      remote_user: "{{ ansible_user | default('deploy') }}"
    - block:
        - fail:
          ignore_errors: "{{ omit }}"
      ignore_errors: true
    - command: "{{ item.command }}"
      ignore_errors: "{{ item.optional }}"
      loop: [{command: "false", optional: true}, {command: "true", optional: false}]
    - debug:
      when: [true, 1 == 2]
      register: passed_over
    - block:
        - name: Say {{ inventory_hostname }}
          command: echo kept
          changed_when: said.misspelt
          register: said
      rescue:
        - set_fact: {failed_name: "{{ ansible_failed_task.name }}"}
    - name: What one task only pretends, the next does not see
      file: {path: "{{ out }}/pretended", state: directory}
      check_mode: true
      loop: [1, 2]
      register: pretended
    - lineinfile: {path: "{{ out }}/absent", line: a}
      register: edited
      failed_when: edited.rc != 257
    - name: Only the first host's condition counts
      meta: end_play
      when: inventory_hostname == 'node2'
    - copy:
        dest: "{{ out }}/{{ inventory_hostname }}"
        content: |
          {{ own }} {{ delegated }} {{ by_keyword }}
          {{ passed_over.false_condition }}, {{ said.stdout }}, {{ failed_name }}
          {{ groups.cluster }} {{ hostvars.head1.rack }} {{ from_folder is defined }} {{ from_file is defined }}
          {{ 'ansible_local' in ansible_facts }} {{ pretended.results | map(attribute='changed') }} {{ tolerance | type_debug }}
    - fail:
      when: inventory_hostname == 'node1'

- hosts: cluster
  gather_facts: false
  serial: 2
  tasks:
    - shell: echo {{ ansible_play_batch | join(',') }} >> {{ out }}/batches
      run_once: true
