- hosts: all
  gather_facts: false
  max_fail_percentage: 25
  order: reverse_sorted
  tasks:
    - fail:
      when: inventory_hostname == 'cn1'
    - copy: {dest: "{{ out }}/first", content: "{{ ansible_play_batch }}\n"}
      run_once: true
    - fail:
      when: inventory_hostname == 'cn2'
    - file: {path: "{{ out }}/unreached", state: touch}
- hosts: all
  gather_facts: false
  tasks:
    - file: {path: "{{ out }}/next-play", state: touch}
