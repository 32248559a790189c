- import_role: {name: slurm_install, tasks_from: refresh}

- name: See what the index offers
  shell: |
    {{ cluster_upgrade_platform.dry_refresh | default('') if ansible_check_mode else '' }}
    {{ slurm_install_arguments }}
    installed() { {{ slurm_install_tool.installed }}; }
    offered() { {{ slurm_install_tool.offered }}; }
    offered "$@" | sed 's/^/offered: /'
    {{ slurm_install_tool.candidate | default('{ installed "$@"; offered "$@"; } | sort -V | tail -n 1') }} | sed 's/^/candidate: /'
    {{ cluster_upgrade_platform.updates }} | sed 's/^/update: /'
  register: cluster_upgrade_index
  check_mode: false
  changed_when: false

- vars:
    installed: "{{ existing_cluster_here.package | default('') if upgrade_slurm | bool else '' }}"
    offered: "{{ cluster_upgrade_index.stdout | regex_findall('(?m)^offered: (.+)') }}"
    chosen: >-
      {{ offered | select('match', upgrade_slurm_version | regex_escape ~ '(?![0-9])') | list if upgrade_slurm_version
         else cluster_upgrade_index.stdout | regex_findall('(?m)^candidate: (.+)') }}
    updates: >-
      {{ cluster_upgrade_index.stdout | regex_findall('(?m)^update: (.+)') | reject('search', cluster_upgrade_slurm_names)
         | list if upgrade_system | bool else [] }}
  block:
    - name: Check that it offers Slurm {{ upgrade_slurm_version }}
      assert:
        that: chosen | length > 0
        fail_msg: >-
          The repositories of {{ inventory_hostname }} offer Slurm {{ offered | unique | join(', ') or 'in no version' }}, and not
          {{ upgrade_slurm_version }}. Add one that has it.
        quiet: true
      when: installed != '' and upgrade_slurm_version != ''
      any_errors_fatal: true

    - name: Note what this host gets
      set_fact:
        cluster_upgrade_target: "{{ chosen[0] if installed and chosen and chosen[0] != installed else '' }}"
        cluster_upgrade_updates: "{{ updates }}"
        cluster_upgrade_needs_drain: "{{ cluster_is_worker and updates | select('search', upgrade_drain_for) | list | length > 0 }}"

- name: Note what the cluster gets
  set_fact:
    cluster_upgrade_moves_slurm: "{{ cluster_upgrade_targets | length > 0 }}"
    cluster_upgrade_due: >-
      {{ cluster_upgrade_targets | length > 0 or (cluster_has_determined and determined_files | length > 0)
         or cluster_active | map('extract', hostvars, 'cluster_upgrade_updates') | flatten | length > 0 }}
  run_once: true

- name: Say what it gets
  debug:
    msg: >-
      {{ (['Slurm ' ~ existing_cluster_here.package ~ ' to ' ~ cluster_upgrade_target] if cluster_upgrade_target else [])
         + cluster_upgrade_updates }}
  when: cluster_upgrade_target != '' or cluster_upgrade_updates | length > 0
