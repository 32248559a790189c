- name: Gather the facts about the hardware again
  setup:
    gather_subset: [hardware]

- name: Show some
  debug:
    msg: Sockets={{ ansible_facts.processor_count }} CoresPerSocket={{ ansible_facts.processor_cores }}
