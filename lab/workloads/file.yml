- name: Copy a large file
  hosts: nodes
  gather_facts: false
  tasks:
    - copy: {src: "{{ source }}", dest: /tmp/large}
