- include_role: {name: slurm_install, tasks_from: packages}
  vars:
    packages_subject: pam_slurm_adopt
    slurm_install_wanted: "{{ ssh_restriction_platform.packages }}"
  when: ssh_restriction_applies

- name: Keep users without a job off the workers, if that is wanted
  ssh_restriction:
    enabled: "{{ ssh_restriction_applies }}"
    exempt_users: "{{ slurm_ssh_admin_users }}"
    exempt_groups: "{{ slurm_ssh_admin_groups }}"
    service_file: "{{ ssh_restriction_platform.service_file }}"
    session_file: "{{ ssh_restriction_platform.session_file }}"
