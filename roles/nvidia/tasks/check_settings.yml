- any_errors_fatal: true
  block:
    - name: Check the packages and sources for NVIDIA
      assert:
        that: item.holds
        fail_msg: "{{ item.otherwise }}"
        quiet: true
      loop_control: {label: "{{ item.otherwise | truncate(40) }}"}
      loop:
        - holds: >-
            {{ (nvidia_lists.driver + nvidia_lists.toolkit) | map('string')
               | reject('match', '[a-z0-9][a-z0-9+.-]+$') | list == [] and nvidia_lists.toolkit | length > 0 }}
          otherwise: nvidia_driver_packages and nvidia_container_toolkit_packages must be lists of package names.
        - holds: "{{ nvidia_lists.sources | reject('match', nvidia_platform.source_pattern) | list == [] }}"
          otherwise: nvidia_repositories must list lines such as 'deb [signed-by=KEY] URL SUITE COMPONENT'.
        - holds: "{{ nvidia_lists.key_files | select('match', '/.*[.](asc|gpg)$') | select('file') | list == nvidia_lists.key_files }}"
          otherwise: nvidia_repository_keys must list .asc or .gpg files of this machine, by their absolute paths.
        - holds: >-
            {{ not nvidia_wants_driver or cluster_gpus.in_use
               or (nvidia_lists.driver + nvidia_distribution.packages) | length > 0 }}
          otherwise: On {{ ansible_facts.distribution }}, nvidia_driver needs nvidia_driver_packages.

    - when: nvidia_wants_toolkit and nvidia_lists.sources | length == 0
      block:
        - name: See whether the container toolkit can be had
          shell: "{{ nvidia_platform.offered }} {{ item | quote }} >/dev/null"
          loop: "{{ nvidia_lists.toolkit }}"
          register: nvidia_offered
          check_mode: false
          changed_when: false
          failed_when: false

        - name: Stop if it cannot
          fail:
            msg: >-
              The package index of {{ inventory_hostname }} lacks {{ nvidia_not_offered | join(', ') }}.
              Name NVIDIA's repository, or a mirror of it, in nvidia_repositories and nvidia_repository_keys.
          vars:
            nvidia_not_offered: "{{ nvidia_offered.results | rejectattr('rc', 'eq', 0) | map(attribute='item') | list }}"
          when: nvidia_not_offered | length > 0
