# The steps of site.yml that work on empty packages.
- hosts: all
  gather_facts: false
  become: true
  tasks:
    - import_role: {name: cluster, tasks_from: check}
    - import_role: {name: repositories}
    - import_role: {name: service_accounts}
    - import_role: {name: slurm_install}
    - when: cluster_is_accounting
      block:
        - import_role: {name: slurmdbd}
      rescue:
        - name: Go on without a database
          assert:
            that: "'no mariadb or mysql client' in ansible_failed_result.msg"
    - meta: end_play
    # For the defaults of all roles.
    - import_role: {name: cluster}
