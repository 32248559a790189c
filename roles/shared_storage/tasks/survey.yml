- name: Look at the shares
  share_survey:
    name: "{{ inventory_hostname }}"
    cluster_shares: "{{ cluster_shares }}"
    server: "{{ shared_storage_server }}"
    server_address: "{{ cluster_plan.storage_addresses[shared_storage_server] | default('') }}"
    exports_file: "{{ shared_storage_exports_file }}"
    clients: "{{ shared_storage_platform.clients }}"
    modes: "{{ shared_storage_modes }}"
    moving: "{{ shared_storage_moving | default(false) }}"
  any_errors_fatal: true

- name: Plan the shares, and check that mounting them hides nothing
  share_plan:
    surveys: "{{ cluster_active | map('extract', hostvars, 'shared_storage_node') | list }}"
    addresses: "{{ cluster_plan.storage_addresses }}"
  run_once: true
  any_errors_fatal: true
