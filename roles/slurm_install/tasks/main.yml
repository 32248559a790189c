# A run that was cut short may have left one.
- import_tasks: unpin.yml

- import_tasks: packages.yml
  vars:
    packages_subject: Slurm
    slurm_install_wanted: "{{ slurm_install_own_packages }}"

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
