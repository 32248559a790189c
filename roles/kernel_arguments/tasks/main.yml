# Sets kernel_arguments_rebooted to the nodes that it rebooted.

- name: Set the kernel arguments that cgroups need
  grub:
    args: "{{ cluster_node.confinement.kernel_arguments }}"
  register: kernel_arguments_grub
  when: cluster_is_worker and cluster_node.confinement.kernel_arguments | length > 0

- name: Take the node out of service, if it may be rebooted
  slurm_reboot_gate:
    node: "{{ cluster_node.hostname }}"
    cluster_reboot: "{{ cluster_reboot }}"
  register: kernel_arguments_gate
  when: kernel_arguments_grub.reboot_required | default(false)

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
      New kernel arguments need a reboot of {{ item.1 | map(attribute='node') | list | nodeset }}.
      It was not done, because {{ item.0 }}. Run again after the reboot.
  loop: "{{ kernel_arguments_gates | rejectattr('open') | groupby('reason') }}"
  loop_control: {label: "{{ item.0 }}"}
  run_once: true
