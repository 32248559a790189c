- copy:
    dest: "{{ out }}/local"
    content: |
      {{ role_name }} {{ ansible_role_name }} {{ ansible_collection_name | string }}
      {{ ansible_parent_role_names | default([]) }}
