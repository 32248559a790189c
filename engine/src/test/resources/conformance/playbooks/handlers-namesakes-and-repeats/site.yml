- hosts: all
  gather_facts: false
  vars:
    log: "{{ out }}/log"
  roles:
    - {role: daemons/unit, unit: one}
    - {role: daemons/unit, unit: two}
  tasks:
    - meta: flush_handlers
    - name: Other variables make another use of the role
      include_role: {name: daemons/unit, allow_duplicates: false}
      vars: {unit: "{{ item }}"}
      loop: [three, four, four]
    - meta: flush_handlers
    - name: One changed item notifies for all
      debug:
      changed_when: item == 'twin'
      notify: "{{ item }}"
      loop: [twin, late]
    - meta: flush_handlers
    - block:
        - {debug: {}, changed_when: true, notify: [broken, topic, late]}
        - meta: flush_handlers
      rescue:
        - shell: echo rescued >> {{ log }}
  handlers:
    - {name: broken, fail: {}}
    - {name: twin, listen: topic, shell: "echo first twin >> {{ log }}"}
    - {name: twin, listen: topic, shell: "echo second twin >> {{ log }}"}
    - {name: late, shell: "echo late >> {{ log }}"}
