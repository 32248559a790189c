- name: Check that the node is fit for jobs
  assert:
    that:
      - ansible_facts.architecture in ['x86_64', 'aarch64']
      - ansible_facts.memtotal_mb >= 1024
    fail_msg: "{{ inventory_hostname }} needs a 64-bit processor and 1 GiB of memory."
