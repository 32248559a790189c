- name: Create the folder for the controller's state
  file:
    path: "{{ slurm_state_dir }}"
    state: directory
    owner: slurm
    group: slurm
    mode: "0755"
  vars:
    shared_storage_path: "{{ slurm_state_dir }}"
  when: shared_storage_writes if shared_storage_place.shared else cluster_is_head

- include_tasks: prove_shared.yml
  when: cluster_has_backup and cluster_is_controller and not ansible_check_mode

- name: See whether a node that is no head was set up as one
  stat:
    path: /etc/systemd/system/slurmctld.service.d/hpcplay.conf
  register: controller_state_former
  when: not cluster_is_controller

- name: Turn its controller off
  service:
    name: slurmctld
    enabled: false
    state: stopped
  when: controller_state_former.stat.exists | default(false)
