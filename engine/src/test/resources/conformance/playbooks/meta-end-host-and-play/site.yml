- hosts: all
  gather_facts: false
  tasks:
    - debug: {msg: edit}
      changed_when: true
      notify: mark
    - meta: end_host
      when: inventory_hostname == 'cn2'
    - copy: {dest: "{{ out }}/left", content: "{{ ansible_play_hosts }} {{ ansible_play_batch }}\n"}
      run_once: true
    - meta: flush_handlers
      when: inventory_hostname == 'cn3'
    - meta: end_play
      when: inventory_hostname == 'cn1'
    - fail:
  handlers:
    - name: mark
      file: {path: "{{ out }}/handled-{{ inventory_hostname }}", state: touch}
- hosts: all
  gather_facts: false
  tasks:
    - fail:
      when: inventory_hostname == 'cn1'
    - meta: clear_host_errors
- hosts: all
  gather_facts: false
  tasks:
    - file: {path: "{{ out }}/last-{{ inventory_hostname }}", state: touch}
