- when: lmod_enabled | bool
  any_errors_fatal: true
  vars:
    shared_storage_path: "{{ lmod_modulefiles_dir }}"
  block:
    - name: Check the folder for modulefiles
      assert:
        that: lmod_modulefiles_dir | string is match('(/[\w-][\w.-]*)+/?\Z')
        fail_msg: >-
          lmod_modulefiles_dir must be an absolute path of letters, digits, '.', '_' and '-',
          not '{{ lmod_modulefiles_dir }}'.
        quiet: true
      run_once: true

    - name: Look for another module system
      shell: |
        for file in {{ lmod_platform.rivals | join(' ') }}; do
          [ ! -e "$file" ] || [ "$file" -ef {{ lmod_platform.own_start | default('/dev/null') }} ] || echo "$file"
        done
      register: lmod_rivals
      check_mode: false
      changed_when: false
      failed_when: false
      when: cluster_submits

    - name: Name the nodes that keep theirs
      warn:
        msg: >-
          Lmod is not installed on {{ lmod_with_rival | nodeset }}, where the site has a module system of its own.
          Set lmod_enabled: false to keep it without this warning, or purge it to get Lmod.
      vars:
        lmod_with_rival: >-
          {{ cluster_active | map('extract', hostvars) | selectattr('lmod_rivals.stdout', 'defined')
             | selectattr('lmod_rivals.stdout') | map(attribute='inventory_hostname') | list }}
      when: lmod_with_rival | length > 0
      run_once: true

    - when: lmod_modulefiles != []
      block:
        - name: Check that the declared modulefiles can be read
          assert:
            that: not lmod_rival
            fail_msg: >-
              lmod_modulefiles needs hpcplay's Lmod, but {{ inventory_hostname }} has another module system, which starts
              from {{ lmod_rival }}. Purge that, or leave lmod_modulefiles empty.
            quiet: true

        - name: Check the declared modulefiles
          lmod_plan:
            lmod_modulefiles: "{{ lmod_modulefiles }}"
            directory: "{{ lmod_modulefiles_dir if lmod_writes else omit }}"

        - name: Check that this system's Lmod knows their keys
          assert:
            that: lmod_modulefiles | selectattr(item, 'defined') | selectattr(item) | list == []
            fail_msg: >-
              The Lmod of {{ cluster_system }}, which {{ inventory_hostname }} runs, is too old for the key '{{ item }}'
              of lmod_modulefiles. Leave that key out, or use a later release.
            quiet: true
          loop: "{{ lmod_platform.lacks }}"
          when: lmod_installs
