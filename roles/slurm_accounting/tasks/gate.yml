- name: Read the head's groups and jobs
  slurm_accounting_survey:
    variables: "{{ slurm_accounting_variables }}"
    enforce: "{{ slurm_accounting_settings.accountingstorageenforce | default('') }}"
    state_dir: "{{ cluster_plan.state_dir }}"
    new_groups: "{{ cluster_groups | default([], true) | map(attribute='name') | list }}"
  register: slurm_accounting_head
  delegate_to: "{{ cluster_head }}"
  any_errors_fatal: true

- name: Check that nobody who has jobs is shut out
  slurm_accounting_gate:
    variables: "{{ slurm_accounting_variables }}"
    survey: "{{ slurm_accounting_head.survey }}"
    enforce: "{{ slurm_accounting_settings.accountingstorageenforce | default('') }}"
    client_conf: "{{ slurm_accounting_client_conf }}"
    database: "{{ slurm_accounting_database }}"
    controllers: "{{ groups.head | select('in', cluster_plan.addresses) | map('extract', cluster_plan.addresses) | list }}"
  any_errors_fatal: true
