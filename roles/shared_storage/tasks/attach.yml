# Mounts shared_storage_share. One that holds the home gets its line in /etc/fstab only after a login has worked.

- name: Mount {{ shared_storage_share.path }}
  mount:
    path: "{{ shared_storage_share.path }}"
    src: "{{ shared_storage_share.source }}"
    fstype: "{{ shared_storage_share.type }}"
    opts: "{{ shared_storage_share.options }}"
    state: "{{ 'mounted' if shared_storage_share.keeps_line else 'ephemeral' }}"
  when: not shared_storage_share.holds_home

- when: shared_storage_share.holds_home
  block:
    - when:
        - shared_storage_share.exported and shared_storage_server in ansible_play_hosts
        - not shared_storage_local_home | bool
      block:
        - name: Read the deployment account's SSH keys
          command:
            argv: [cat, "{{ shared_storage_node.account.home }}/.ssh/authorized_keys"]
          register: shared_storage_keys
          check_mode: false
          changed_when: false
          failed_when: false

        - name: Give it a home on the storage host, with those keys
          command:
            argv:
              - "{{ shared_storage_script }}"
              - admit
              - "{{ shared_storage_node.account.home }}"
              - "{{ shared_storage_node.account.uid }}"
              - "{{ shared_storage_node.account.gid }}"
            stdin: "{{ shared_storage_keys.stdout }}"
          delegate_to: "{{ shared_storage_server }}"
          throttle: 1

    - name: Carry its home over, mount {{ shared_storage_share.path }}, and log in again
      share_home:
        script: "{{ shared_storage_script }}"
        share: "{{ shared_storage_share }}"
        account: "{{ shared_storage_node.account }}"
        local_home: "{{ shared_storage_local_home }}"
      throttle: 1
