# The key passes through hpcplay's memory only. A key that the head already has is kept.

- name: Give the head its new key
  copy:
    content: "{{ munge_new_key.stdout }}"
    dest: "{{ munge_key_file }}"
    owner: munge
    group: munge
    mode: "0400"
  register: munge_key_made
  when: cluster_is_head and munge_new_key.stdout | length > 0 and munge_workers_key.content is not defined

- name: Let only munge read the head's key
  file:
    path: "{{ munge_key_file }}"
    owner: munge
    group: munge
    mode: "0400"
  register: munge_key_status
  when: cluster_is_head

- name: Refuse to spread a key that munge cannot use
  fail:
    msg: >-
      {{ munge_key_file }} on the head has {{ munge_key_status.size }} bytes, and munge needs 32.
      Copy it back from a worker, or delete it to give the cluster a new key.
  when: cluster_is_head and munge_key_status.size | default(32) < 32

- import_role: {name: cluster, tasks_from: require_head}

- name: Read the head's key
  slurp:
    src: "{{ munge_key_file }}"
  register: munge_head_key
  delegate_to: "{{ cluster_head }}"
  run_once: true
  no_log: true

- name: Give the key to the other nodes
  copy:
    content: "{{ munge_head_key.content | b64decode }}"
    dest: "{{ munge_key_file }}"
    owner: munge
    group: munge
    mode: "0400"
  diff: false
  register: munge_key_written
  when: not cluster_is_head
