- any_errors_fatal: true
  block:
    - name: Read the settings for mirrors
      mirror_plan:
        mirror_packages: "{{ mirror_packages or [] }}"
        mirror_registry: "{{ mirror_registry or '' }}"
        mirror_registry_for: "{{ mirror_registry_for }}"
        mirror_proxy: "{{ mirror_proxy or '' }}"
        mirror_no_proxy: "{{ mirror_no_proxy }}"
        nodes: >-
          {{ cluster_members + cluster_members | map('split', '.') | map('first') | reject('match', '\d+$') | list
             + cluster_members | map('extract', hostvars) | map(attribute='ansible_host', default='') | list
             if mirrors_proxied else [] }}

    - name: Check that their keys are here
      assert:
        that: item is file
        fail_msg: mirror_packages names the key {{ item }}, which this machine does not have.
        quiet: true
      loop: "{{ mirrors_plan.repositories | map(attribute='key') | select | list }}"

    - name: Check that no other repository is asked for
      fail:
        msg: >-
          mirror_packages replaces all other repositories, so nvidia_repositories would not be read. Move its entries
          to mirror_packages, or set mirror_keep_sources to true.
      when: mirrors_replaces and nvidia_repositories | default([]) is truthy
