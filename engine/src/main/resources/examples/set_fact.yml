- name: Work out the memory that jobs may have
  set_fact:
    job_memory_mb: "{{ (ansible_facts.memtotal_mb * 0.9) | int }}"

- name: Use it
  debug:
    msg: RealMemory={{ job_memory_mb }}
