# The part of site.yml that deals with users, which needs no package.
- hosts: all
  gather_subset: ["!all"]
  become: true
  tasks:
    - import_role: {name: cluster, tasks_from: groups}
    - import_role: {name: service_accounts, tasks_from: check}
    - name: Import these only for their variables
      when: false
      block:
        - import_role: {name: slurm_install, tasks_from: check}
        - import_role: {name: shared_storage, tasks_from: check}
    - import_role: {name: cluster_users, tasks_from: check}
    - include_role: {name: cluster_users}
      when: cluster_users_wanted
