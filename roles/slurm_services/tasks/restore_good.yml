- import_role: {name: daemon, tasks_from: log}
  vars:
    daemon_unit: "{{ slurm_services_rejecter.unit }}"
    daemon_log: "{{ slurm_services_rejecter.log }}"
  delegate_to: "{{ slurm_services_rejecter.host }}"
  run_once: true

- name: Put the last good slurm.conf back
  copy:
    content: "{{ slurm_services_good.stdout }}\n"
    dest: /etc/slurm/slurm.conf
    mode: "0644"
  register: slurm_config_written
  notify: Slurm configuration changed

- name: Put the node's other files back
  shell: |
    set -e
    cd {{ slurm_config_last_good }}
    for file in cgroup.conf gres.conf; do
      if [ -e $file ]; then install -m 644 $file /etc/slurm/; else rm -f /etc/slurm/$file; fi
    done
  notify: Slurm configuration changed
  when: slurm_services_news.stdout != ''

- import_tasks: apply.yml

- name: Report the configuration that Slurm rejects
  fail:
    msg: |-
      {{ slurm_services_rejecter.unit }} does not work with this change:
      {{ slurm_services_rejected[:20] | map('truncate', 200) | join('\n') }}
      The last good configuration is back in place, {{ 'and the controller runs on it'
        if hostvars[cluster_head].slurm_services_controller_works else 'but the controller DOES NOT START on that either' }}.
      Mend the variables and run again. The end of its log on {{ slurm_services_rejecter.host }} was:
      {{ daemon_log_end.stdout }}
  run_once: true
  any_errors_fatal: true
