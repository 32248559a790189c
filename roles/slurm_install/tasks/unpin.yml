- name: Leave the choice of Slurm's version to apt
  file:
    path: "{{ slurm_install_pin_file }}"
    state: absent
  when: ansible_facts.os_family == 'Debian'
