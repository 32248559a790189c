# Equal paths do not prove that the heads have one folder. Root may be squashed there, so this acts as slurm.
- when: groups.head | difference(ansible_play_hosts) | length == 0
  block:
    - name: Leave a mark in the state folder on the primary
      command:
        argv:
          - runuser
          - --user=slurm
          - --
          - sh
          - -c
          # A run that was cut short may have left one.
          - rm -f -- "$1".* && mktemp "$1.XXXXXXXX"
          - sh
          - "{{ cluster_plan.state_dir }}/hpcplay-probe"
        expand_argument_vars: false
      register: controller_state_mark
      changed_when: false
      when: cluster_is_head

    - name: Take it away on the backup
      command:
        argv: [runuser, --user=slurm, --, rm, "{{ hostvars[cluster_head].controller_state_mark.stdout }}"]
      register: controller_state_taken
      changed_when: false
      failed_when: false
      when: not cluster_is_head and cluster_head in ansible_play_hosts

    - when: hostvars[controller_state_backup].controller_state_taken.rc | default(0) != 0
      block:
        - name: Take it away on the primary
          command:
            argv: [runuser, --user=slurm, --, rm, "{{ controller_state_mark.stdout }}"]
          changed_when: false
          when: cluster_is_head

        - name: Refuse heads that do not share their state
          fail:
            msg: >-
              {{ controller_state_backup }} cannot change what {{ cluster_head }} writes in {{ cluster_plan.state_dir }}
              ({{ hostvars[controller_state_backup].controller_state_taken.stderr }}), so it could not take over.
              Mount the same file system there on both.
