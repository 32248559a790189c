- name: Check where Slurm comes from
  assert:
    that: slurm_source is string and slurm_source in slurm_install_platform
    fail_msg: >-
      slurm_source is {{ slurm_source | to_json }}, but {{ inventory_hostname }} runs {{ cluster_system }},
      where it must be {{ slurm_install_platform | join(' or ') }}.
    quiet: true
  any_errors_fatal: true

# Two sources own the same files, and their releases may be too far apart to read each other's state.
- name: Check that no Slurm from another source is installed
  command:
    argv: [rpm, --query, "{{ item.value.everywhere | first }}"]
  register: slurm_install_rival
  check_mode: false
  changed_when: false
  failed_when: false
  loop: "{{ slurm_install_rivals }}"
  loop_control: {label: "{{ item.key }}"}

- name: Refuse to replace it
  fail:
    msg: >-
      slurm_source is {{ slurm_source }}, but {{ inventory_hostname }} has {{ item.stdout }}.
      Set slurm_source: {{ item.item.key }}, or remove Slurm's packages from it first.
  loop: "{{ slurm_install_rival.results | default([]) | selectattr('rc', 'eq', 0) | list }}"
  loop_control: {label: "{{ item.item.key }}"}
  any_errors_fatal: true
