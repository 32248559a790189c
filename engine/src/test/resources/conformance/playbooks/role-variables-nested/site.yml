- hosts: all
  gather_facts: false
  vars: {trace: [], level: play}
  roles:
    - role: outer
      vars: {entry: listed}
    - role: inner
      when: false
    - inner
    - inner
  tasks:
    - set_fact: {level: fact}
    - import_role: {name: inner}
      vars: {level: import}
    - include_role: {name: inner, vars_from: other}
      vars: {level: include}
    - include_role: {name: inner, allow_duplicates: false}
    - copy:
        dest: "{{ out }}/trace"
        content: "{{ trace | join('\n') }}\n{{ entry | default('-') }} {{ own }}\n"
