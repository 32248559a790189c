# The accounting host is down, has failed or is outside --limit. The others go on, unless the new slurm.conf counts on
# something that its database may not hold: the controller would not start, or would turn everybody away.

- name: Read what the head's slurm.conf asks of accounting
  command: grep -soE '^AccountingStorage\w+=\S+|\b(QOS|AllowQos)=\S+' /etc/slurm/slurm.conf
  register: slurm_accounting_asked
  check_mode: false
  changed_when: false
  failed_when: false
  delegate_to: "{{ cluster_head }}"
  run_once: true

- name: Stop if the new one asks for more
  fail:
    msg: >-
      The new slurm.conf has {{ slurm_accounting_new | join(', ') }}, which needs the accounting host
      {{ slurm_accounting_host }}. Run again when it is up, and without --limit.
  vars:
    slurm_accounting_new: >-
      {{ ([cluster_plan.settings] + cluster_plan.partition_lines) | map('dictsort') | flatten(1) | map('join', '=')
         | select('match', 'AccountingStorage|(QOS|AllowQos)=') | reject('in', slurm_accounting_asked.stdout_lines) | list }}
  when: slurm_accounting_new | length > 0
  run_once: true
  any_errors_fatal: true
