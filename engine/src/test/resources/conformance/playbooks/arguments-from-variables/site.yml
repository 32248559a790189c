- hosts: all
  gather_facts: false
  vars:
    made: {path: "{{ out }}/made", state: directory}
    options: {mode: "0600"}
    key: computed
    line: echo "two  words"
  tasks:
    - file: "{{ made }}"
    - copy: {dest: "{{ out }}/private", content: x}
      args: "{{ options }}"
    - set_fact:
        "{{ key }}_name": 5
    - command: "{{ line }}"
      register: whole
    - shell: |
        A=1 B='x y'
        # it isn't ours
        cat <<END > {{ out }}/here
          $A "$B" creates=no
        END
        # that isn't either
    - debug: {msg: unseen, verbosity: 2}
    - debug: {var: no_such_variable}
    - name: A false condition spares an undefined loop
      debug: {msg: "{{ item }}"}
      loop: "{{ no_such_list }}"
      when: no_such_list is defined
    - debug: {msg: wrapped}
      when: "{{ key == 'computed' }}"
    - copy: {dest: "{{ out }}/report", content: "{{ computed_name }} {{ whole.stdout }} {{ vars['key'] }}\n"}
