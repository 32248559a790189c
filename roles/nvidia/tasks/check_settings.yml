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
               | reject('match', nvidia_platform.name_pattern) | list == [] and nvidia_lists.toolkit | length > 0 }}
          otherwise: nvidia_driver_packages and nvidia_container_toolkit_packages must be lists of package names.
        - holds: "{{ nvidia_lists.sources | reject('match', nvidia_platform.source_pattern) | list == [] }}"
          otherwise: nvidia_repositories must list {{ nvidia_platform.source_form }}.
        - holds: >-
            {{ nvidia_lists.key_files | select('match', '/.*[.](' ~ nvidia_platform.key_types | join('|') ~ ')\Z')
               | select('file') | list == nvidia_lists.key_files }}
          otherwise: >-
            nvidia_repository_keys must list .{{ nvidia_platform.key_types | join(' or .') }} files of this machine,
            by their absolute paths.
        - holds: "{{ not nvidia_uses_rpm or nvidia_lists.sources | length == 0 or nvidia_lists.key_files | length > 0 }}"
          otherwise: On {{ cluster_system }}, nvidia_repositories needs their keys in nvidia_repository_keys.
        - holds: "{{ not nvidia_stream or nvidia_distribution.stream is defined and nvidia_stream | string is match('\\w[\\w.-]*\\Z') }}"
          otherwise: nvidia_driver_stream must be a name such as 580-dkms, and is for RHEL and its rebuilds only.
        - holds: >-
            {{ not nvidia_wants_driver or cluster_gpus.in_use
               or (nvidia_lists.driver + nvidia_distribution.packages) | length > 0 }}
          otherwise: On {{ ansible_facts.distribution }}, nvidia_driver needs nvidia_driver_packages.

    - when: nvidia_own_packages | length > 0 and nvidia_lists.sources | length == 0
      block:
        - name: See whether NVIDIA's packages can be had
          shell: "{{ nvidia_platform.offered }} {{ item | quote }} >/dev/null"
          loop: "{{ nvidia_own_packages }}"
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
