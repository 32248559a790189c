- copy:
    dest: "{{ out }}/base"
    content: |
      {{ role_name }} {{ ansible_role_name }} {{ ansible_collection_name | string }}
      {{ ansible_parent_role_names | default([]) }} {{ ansible_search_path | map('basename') | list }}
