- name: See what Slurm is here already
  slurm_existing:
    package_query: "{{ existing_cluster_package_query }}"
    roster_file: "{{ cluster_roster_file }}"
    kept_file: "{{ cluster_kept_file }}"
  register: existing_cluster_here
  when: cluster_uses_slurm
