# slurm.conf comes from the head, since a node may be new or may have missed a run. The other files are each node's own.

- name: Compare the files with the last that worked
  shell: |
    cd {{ slurm_config_last_good }} && [ -e slurm.conf ] || exit 0
    only_in() { [ ! -e "$2" ] || { cat "$3" 2>/dev/null; echo '#'; } | grep -vxFf - "$2" | sed -n "s/^[^#]/$1 &/p"; }
    for file in {{ 'slurm.conf' if cluster_is_head else '' }} cgroup.conf gres.conf; do
      only_in - $file /etc/slurm/$file
      only_in + /etc/slurm/$file $file
    done
  register: slurm_services_news
  changed_when: false

- name: Read the head's last good slurm.conf
  command: cat {{ slurm_config_last_good }}/slurm.conf
  register: slurm_services_good
  changed_when: false
  failed_when: false
  delegate_to: "{{ cluster_head }}"
  run_once: true

- name: Note what is new
  set_fact:
    slurm_services_rejected: >-
      {{ cluster_active | map('extract', hostvars, 'slurm_services_news') | select('defined')
         | map(attribute='stdout_lines') | flatten | unique | list if slurm_services_good.rc == 0 else [] }}
  run_once: true

- include_tasks: restore_good.yml
  when: slurm_services_rejected | length > 0
