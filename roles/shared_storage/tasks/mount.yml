- import_tasks: prepare.yml

- include_tasks: attach.yml
  loop: "{{ shared_storage_node.shares | selectattr('standing', 'eq', 'unmounted') | list }}"
  loop_control: {loop_var: shared_storage_share, label: "{{ shared_storage_share.path }}"}

- import_tasks: boot.yml

# A client can take a minute to notice that the server which this run has started is back.
- name: Look again at the shares that did not answer
  command:
    argv: [timeout, --signal=KILL, "{{ 1 if ansible_check_mode else 100 }}", stat, --file-system, "{{ item.path }}"]
  loop: "{{ shared_storage_node.shares | rejectattr('answers') | list }}"
  loop_control: {label: "{{ item.path }}"}
  register: shared_storage_second_look
  check_mode: false
  changed_when: false
  failed_when: false

- name: Check that the shares answer
  fail:
    msg: >-
      {{ shared_storage_dead | join(', ') }} is mounted on {{ inventory_hostname }}, but does not answer. Bring its
      server back. If the server was set up anew, unmount it with 'umount --lazy' and run again.
  vars:
    shared_storage_dead: >-
      {{ shared_storage_second_look.results | default([]) | selectattr('rc') | map(attribute='item.path') | list }}
  when: shared_storage_dead | length > 0
