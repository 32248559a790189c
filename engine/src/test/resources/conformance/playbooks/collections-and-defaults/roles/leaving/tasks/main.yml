- {meta: end_role, when: false}
- block:
    - include_tasks: leave.yml
    - fail:
  always:
    - file: {path: "{{ out }}/always"}
- fail:
