- name: Add the modules of SLES
  command:
    argv: [SUSEConnect, --product, "{{ item }}/{{ ansible_facts.distribution_version }}/{{ repositories_cpu }}"]
  loop: "{{ repositories_modules_missing }}"
