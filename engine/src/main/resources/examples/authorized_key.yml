- name: Let alice log in with her key, from the campus only
  authorized_key:
    user: alice
    key: "{{ lookup('file', 'keys/alice.pub') }}"
    key_options: from="10.0.0.0/8"
