- copy:
    dest: "{{ out }}/node"
    content: |
      {{ role_name }} {{ ansible_role_name }} {{ ansible_collection_name | string }}
      {{ ansible_parent_role_names | default([]) }} {{ ansible_search_path | map('basename') | list }}
  notify: ["site.hpc.node : full", "node : short"]
- include_role: {name: motd}
