# This comes before slurm.conf is written, so that the controller never enforces accounts that are not there yet.

- when: cluster_is_accounting
  block:
    - import_role: {name: mariadb}
    - import_role: {name: slurmdbd}

    # Once more, now that the declared users exist and slurmdbd answers.
    - import_tasks: gate.yml

    - name: Keep the declared QoS, accounts and users
      slurm_accounting:
        variables: "{{ slurm_accounting_variables }}"
        survey: "{{ slurm_accounting_head.survey }}"
        client_conf: "{{ slurm_accounting_client_conf }}"
        database: "{{ slurm_accounting_database }}"
      register: slurm_accounting_kept

- when: slurm_accounting_host not in cluster_active
  block:
    - include_tasks: without_host.yml

    - name: Say that accounting was left out
      warn:
        msg: Accounts and QoS were not compared, because the accounting host {{ slurm_accounting_host }} is not in this run.
      run_once: true
