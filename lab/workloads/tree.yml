- name: Copy a tree
  hosts: nodes
  gather_facts: false
  tasks:
    - copy: {src: "{{ source }}/", dest: "{{ destination }}/"}
