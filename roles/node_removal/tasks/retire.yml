- import_role: {name: maintenance, tasks_from: check}

- import_role: {name: maintenance, tasks_from: vacate}
  vars:
    maintenance_nodes: "{{ node_removal_nodes }}"
    maintenance_purpose: leaving the cluster

- run_once: true
  block:
    # Not with the module "file", which would keep a copy of the key for a rollback.
    - name: Turn Slurm off, and remove the munge key
      shell:
        cmd: |
          set -e
          for unit in slurmd munge; do
            if systemctl cat $unit >/dev/null 2>&1; then systemctl disable --now $unit; fi
          done
          rm -f /etc/slurm/slurm.conf /etc/munge/munge.key
        removes: /etc/munge/munge.key
      delegate_to: "{{ item }}"
      loop: "{{ cluster_leaving }}"
      register: node_removal_cleared
      ignore_unreachable: true

    - name: Name the nodes that keep the key
      warn:
        msg: >-
          {{ node_removal_unreached | nodeset }} cannot be reached, and so keeps the munge key, with which it could act as
          any user. Wipe its disk, or run rotate-munge-key.yml.
      vars:
        node_removal_unreached: >-
          {{ node_removal_cleared.results | selectattr('unreachable', 'defined') | map(attribute='item') | list }}
      when: node_removal_unreached | length > 0

    - name: Say what is left to do
      warn:
        msg: Delete {{ cluster_leaving | nodeset }} from the inventory after this run, or site.yml adds it again.
