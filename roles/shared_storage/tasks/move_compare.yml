# Refuses shared_storage_move if two nodes, or a node and the share, have different things at one path.

- vars:
    shared_storage_share: "{{ shared_storage_node.shares | selectattr('path', 'eq', shared_storage_move.path) | first }}"
    shared_storage_reader: >-
      {{ shared_storage_server if shared_storage_share.exported else shared_storage_move.hosts | first }}
    shared_storage_there: "{{ hostvars[shared_storage_reader].shared_storage_listed_share }}"
  any_errors_fatal: true
  block:
    # A folder that is still to be made is empty, and a dry run has not installed the client.
    - name: List what the share {{ shared_storage_move.path }} has under the same names
      share_listing:
        path: "{{ shared_storage_move.path }}"
        names: "{{ shared_storage_move.names }}"
        share: "{{ omit if shared_storage_share.exported else shared_storage_share }}"
      register: shared_storage_listed_share
      when:
        - inventory_hostname == shared_storage_reader
        - shared_storage_share.folders | rejectattr('exists') | list | length == 0
        - not (ansible_check_mode and shared_storage_share.packages)

    - name: List what each node has under the names that are not its alone
      share_listing:
        path: "{{ shared_storage_move.path }}"
        names: >-
          {{ shared_storage_move.hosts[inventory_hostname]
             | intersect(shared_storage_move.repeated + shared_storage_there.names | default([])) }}
        skip: "{{ shared_storage_node.account.home }}"
      register: shared_storage_listed
      when: inventory_hostname in shared_storage_move.hosts

    - name: Check that they are not in conflict
      share_conflicts:
        path: "{{ shared_storage_move.path }}"
        listings: >-
          {{ {'the share': shared_storage_there.listing | default('')}
             | combine(dict(shared_storage_move.hosts | zip(
                 shared_storage_move.hosts | map('extract', hostvars, ['shared_storage_listed', 'listing'])))) }}
        shared_storage_keep_both: "{{ shared_storage_keep_both }}"
      run_once: true
