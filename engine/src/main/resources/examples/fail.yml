- name: Stop on a node that has fewer CPUs than it was bought with
  fail:
    msg: "{{ inventory_hostname }} shows only {{ ansible_facts.processor_vcpus }} CPUs. Is SMT off?"
  when: ansible_facts.processor_vcpus < expected_cpus
