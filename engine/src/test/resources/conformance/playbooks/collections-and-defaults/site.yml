- hosts: all
  gather_facts: false
  collections: [site.hpc]
  vars: {private: {mode: "0600", content: bundle}}
  module_defaults:
    ansible.builtin.copy: {mode: "0640", content: play}
    file: {state: directory, path: "{{ out }}/by-default", mode: "0700"}
  pre_tasks:
    - copy: {dest: "{{ out }}/names", content: "{{ ansible_play_role_names }} {{ ansible_dependent_role_names }} {{ ansible_role_names | sort }}"}
  roles: [node, leaving]
  tasks:
    - file:
    - copy: {dest: "{{ out }}/plain"}
    - copy: {dest: "{{ out }}/omitted", mode: "{{ omit }}"}
    - copy: {dest: "{{ out }}/own", mode: "0604"}
    - module_defaults:
        - copy: {content: block}
      block:
        - copy: {dest: "{{ out }}/replaced"}
        - copy: {dest: "{{ out }}/templated"}
          module_defaults: {copy: "{{ private }}"}
- import_playbook: site.hpc.finish
