# The commonest kinds of task, for the class-data archive. Only this folder is written to.
- name: Training
  hosts: workers
  gather_facts: false
  vars:
    root: "{{ playbook_dir }}/{{ inventory_hostname }}"
    names: [one, two]
  tasks:
    - setup: {fact_path: "{{ playbook_dir }}"}
    - name: Look, and change nothing
      check_mode: true
      ignore_errors: true
      block:
        - group: {name: hpcplay-training}
        - user: {name: root}
        - package: {name: coreutils}
        - service: {name: hpcplay-training, state: stopped}
    - file: {path: "{{ root }}/{{ item }}", state: directory, mode: "0755"}
      loop: "{{ names }}"
    - template: {src: list.j2, dest: "{{ root }}/list", mode: 0644}
      notify: Handle
    - copy: {content: "{{ item.key }}\n", dest: "{{ root }}/{{ item.value }}", mode: "0600"}
      loop: "{{ {'a': 'b'} | dict2items }}"
    - copy: {src: "{{ playbook_dir }}/site/", dest: "{{ root }}/tree"}
    - lineinfile: {path: "{{ root }}/lines", regexp: "^{{ item }}", line: "{{ item }} = 1", create: true}
      loop: "{{ range(2) | list }}"
    - blockinfile: {path: "{{ root }}/lines", block: text}
    - file: {src: "{{ root }}/list", dest: "{{ root }}/link", state: link}
    - stat: {path: "{{ root }}/list"}
      register: list
    - command: uname -s
      register: kernel
      changed_when: false
      check_mode: false
    - set_fact: {size: "{{ list.stat.size | default(0) }}"}
      when: kernel.stdout | length > 0
    - assert: {that: size is defined}
    - debug: {var: size}
  handlers:
    - name: Handle
      shell: "true"
