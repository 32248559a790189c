- name: Run roles/banner, which is read when the playbook loads
  import_role:
    name: banner
  vars:
    banner_text: Run jobs with sbatch, not here.
