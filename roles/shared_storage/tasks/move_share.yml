- when: shared_storage_share.data | length > 0
  block:
    # One node at a time, so that each sees what the others have brought.
    - name: Copy {{ shared_storage_share.path }} to the share, check the copy, and set the originals aside
      command:
        argv:
          - "{{ shared_storage_script }}"
          - move
          - "{{ shared_storage_share.path }}"
          - "{{ shared_storage_share.source }}"
          - "{{ shared_storage_share.type }}"
          - "{{ shared_storage_share.options }}"
          - "{{ shared_storage_node.account.name }}"
        expand_argument_vars: false
      register: shared_storage_moved
      throttle: 1

    - name: Say what moves
      warn:
        msg: >-
          On {{ inventory_hostname }}, {{ shared_storage_share.data | list | join(', ') | truncate(400) }}
          {{ 'would move' if ansible_check_mode else 'moved' }} to the share {{ shared_storage_share.path }}.
          {{ '' if ansible_check_mode else shared_storage_moved.stdout_lines[-20:] | join(' ') }}

- import_tasks: attach.yml
