# Sets shared_storage_used, and if that is true, shared_storage_node and shared_storage_plan.

- name: Look for the shares of an earlier run
  stat:
    path: "{{ shared_storage_script }}"
    get_checksum: false
  register: shared_storage_earlier

- name: See whether any node has shares
  set_fact:
    shared_storage_used: >-
      {{ true if cluster_shares else
         cluster_active | map('extract', hostvars, ['shared_storage_earlier', 'stat', 'exists']) is any }}
  run_once: true

- include_tasks: judge.yml
  when: shared_storage_used
