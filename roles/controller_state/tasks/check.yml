- name: Read where the controller runs and keeps its state now
  shell: |
    setting() { sed -n "s/^$1=\([^(]*\).*/\1/p" /etc/slurm/slurm.conf 2>/dev/null | head -n 1; }
    setting SlurmctldHost
    [ ! -e "$(setting StateSaveLocation)/clustername" ] || setting StateSaveLocation
  register: controller_state_found
  check_mode: false
  changed_when: false
  delegate_to: "{{ cluster_head }}"
  run_once: true

- include_tasks: check_backup.yml
  when: cluster_has_backup
