- name: Stop on a node without swap accounting
  fail:
    msg: "{{ inventory_hostname }} was booted with swapaccount=0."
  when: ansible_facts.cmdline.swapaccount | default('1') == '0'
