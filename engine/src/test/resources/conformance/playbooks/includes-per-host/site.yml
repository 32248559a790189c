- hosts: all
  gather_facts: false
  vars:
    log: "{{ out }}/{{ inventory_hostname }}"
    orders: {cn1: [a, b, a], cn2: [a], cn3: [missing]}
  vars_files: ["{{ inventory_hostname }}.yml"]
  tasks:
    - include_tasks: "{{ item }}.yml"
      loop: "{{ orders[inventory_hostname] }}"
    - name: A block's condition is tested before each included task
      when: stop is not defined
      block:
        - include_tasks: stop.yml
