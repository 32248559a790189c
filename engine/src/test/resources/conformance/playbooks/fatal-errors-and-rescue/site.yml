- hosts: all
  gather_facts: false
  tasks:
    - any_errors_fatal: true
      block:
        - fail:
          when: inventory_hostname == 'cn2'
        - file: {path: "{{ out }}/body-{{ inventory_hostname }}", state: touch}
      rescue:
        - file: {path: "{{ out }}/rescue-{{ inventory_hostname }}", state: touch}
    - block:
        - block:
            - fail:
              when: inventory_hostname == 'cn1'
          always:
            - file: {path: "{{ out }}/inner-{{ inventory_hostname }}", state: touch}
      rescue:
        - file: {path: "{{ out }}/outer-{{ inventory_hostname }}", state: touch}
    - name: One host's failure fails all that were to share its result
      fail:
      run_once: true
    - file: {path: "{{ out }}/unreached", state: touch}
