- name: Run roles/project once for each project
  include_role:
    name: project
  loop: [climate, genomics]
  loop_control:
    loop_var: project_name
