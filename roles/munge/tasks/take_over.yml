# A new key would cut the head off from its workers, and from their jobs.

- name: Read the key of {{ existing_cluster.first_worker }}
  slurp:
    src: "{{ munge_key_file }}"
  register: munge_workers_key
  delegate_to: "{{ existing_cluster.first_worker }}"
  failed_when: false
  no_log: true

- name: Give the bare head its workers' key
  copy:
    content: "{{ munge_workers_key.content | b64decode }}"
    dest: "{{ munge_key_file }}"
    owner: munge
    group: munge
    mode: "0400"
  diff: false
  when: munge_workers_key.content is defined
