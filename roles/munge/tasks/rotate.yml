# The controllers are stopped while the nodes differ, so that none gives a node up, however the run ends.

- import_role: {name: maintenance}

- name: Leave alone the hosts that have no Slurm
  meta: end_host
  when: not cluster_uses_slurm

- include_tasks: check_absent.yml
  when: munge_absent | length > 0

- any_errors_fatal: true
  block:
    - name: Make a new key
      shell: head -c 768 /dev/urandom | base64 -w 0
      register: munge_new_key
      check_mode: false
      changed_when: false
      no_log: true
      when: cluster_is_head

    - name: Forbid a rollback to the old key
      rollback_barrier:
        reason: It replaced the munge key, which all nodes must change at once. Run rotate-munge-key.yml again instead.
      when: cluster_is_head

    # munge reads it only when it starts.
    - import_tasks: key.yml

    - import_role: {name: maintenance, tasks_from: stop_controllers}

- import_tasks: service.yml

- name: Restart slurmd, so that it reports to the controller at once
  command: systemctl try-restart slurmd
  when: cluster_is_worker

- import_role: {name: maintenance, tasks_from: start_controllers}

- import_role: {name: maintenance, tasks_from: hear}
  vars:
    maintenance_hosts: "{{ ansible_play_hosts }}"
