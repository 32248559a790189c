- import_role: {name: packages}
  vars:
    packages_subject: Slurm
    packages_wanted: >-
      {{ slurm_install_packages.everywhere
         + (slurm_install_packages.head if cluster_is_controller else [])
         + (slurm_install_packages.workers if cluster_is_worker else []) }}

- name: Create Slurm's folders
  file:
    path: "{{ item.path }}"
    state: directory
    owner: "{{ item.owner }}"
    group: "{{ item.owner }}"
    mode: "0755"
  loop:
    - {path: /etc/slurm, owner: root, wanted: true}
    - {path: "{{ slurm_log_dir }}", owner: slurm, wanted: true}
    - {path: "{{ slurm_spool_dir }}", owner: slurm, wanted: "{{ cluster_is_worker }}"}
  loop_control: {label: "{{ item.path }}"}
  when: item.wanted
