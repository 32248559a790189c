- name: Say what the node has
  debug:
    msg: "{{ inventory_hostname }} has {{ ansible_facts.processor_vcpus }} CPUs"

- name: Show a variable, with -v only
  debug:
    var: ansible_facts.kernel
    verbosity: 1
