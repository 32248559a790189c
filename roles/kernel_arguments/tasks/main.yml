# One reboot serves the kernel arguments and the GPU driver. Sets kernel_arguments_rebooted to the nodes that got it.

- name: Set the kernel arguments that cgroups need
  grub:
    args: "{{ cluster_node.confinement.kernel_arguments }}"
  register: kernel_arguments_grub
  when: cluster_is_worker and cluster_node.confinement.kernel_arguments | length > 0

- name: Take the node out of service, if it may be rebooted
  slurm_reboot_gate:
    node: "{{ cluster_node.hostname }}"
    cluster_reboot: "{{ cluster_reboot }}"
    cause: "{{ kernel_arguments_reboot_for }}"
  register: kernel_arguments_gate
  when: kernel_arguments_reboot_for | length > 0

- name: Reboot
  reboot:
  when: kernel_arguments_gate.open | default(false)

- name: Note the rebooted nodes
  set_fact:
    kernel_arguments_rebooted: "{{ kernel_arguments_gates | selectattr('open') | map(attribute='node') | list }}"
  run_once: true

- name: Name the nodes that still need a reboot
  warn:
    msg: >-
      {{ item.1 | map(attribute='cause') | unique | join(' and ') }} need a reboot of
      {{ item.1 | map(attribute='node') | list | nodeset }}.
      It was not done, because {{ item.0 }}. Run again after the reboot.
  loop: "{{ kernel_arguments_gates | rejectattr('open') | groupby('reason') }}"
  loop_control: {label: "{{ item.0 }}"}
  run_once: true
