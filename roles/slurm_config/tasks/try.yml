# For a step that must not begin unless the new slurm.conf can follow it.
- name: See that Slurm can parse the new slurm.conf
  template:
    src: slurm.conf.j2
    dest: /etc/slurm/slurm.conf.next
    mode: "0644"
    validate: "{{ slurm_config_validate }}"

- name: Remove the trial copy
  file:
    path: /etc/slurm/slurm.conf.next
    state: absent
