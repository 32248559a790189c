- hosts: all
  gather_facts: false
  vars:
    log: "{{ out }}/{{ inventory_hostname }}"
    unit: slurmd
  roles: [service]
  tasks:
    - debug: {msg: loop}
      changed_when: item != 'never'
      notify: "{{ item }}"
      loop: [late, "restart {{ unit }}"]
    - notify: included
      block:
        - debug: {msg: block}
          changed_when: true
    - command: "false"
      ignore_errors: true
      notify: never
    - debug: {msg: role}
      changed_when: true
      notify: ["service : reload", shared]
  post_tasks:
    - shell: echo post >> {{ log }}
  handlers:
    - name: early
      shell: echo early >> {{ log }}
    - name: late
      shell: echo late >> {{ log }}
      notify: early
    - name: restart {{ unit }}
      shell: echo restart >> {{ log }}
      when: inventory_hostname == 'cn1'
    - name: included
      include_tasks: steps.yml
    - name: shared
      shell: echo play-shared >> {{ log }}
    - name: never
      shell: echo never >> {{ log }}
