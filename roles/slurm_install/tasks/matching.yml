- import_tasks: refresh.yml

- name: List the versions of Slurm that it offers
  shell: "{{ slurm_install_arguments }}; {{ slurm_install_tool.offered }}"
  register: slurm_install_offers
  check_mode: false
  changed_when: false

- vars:
    # A distribution drops a package when it mends it, so a new node may take another revision of the same Slurm.
    slurm_install_fitting: >-
      {{ slurm_install_offers.stdout_lines | select('eq', slurm_install_version) | list
         or (slurm_install_offers.stdout_lines | select('match', slurm_install_version.split('-')[0] | regex_escape ~ '-') | list
             if not existing_cluster_here.package else []) }}
    slurm_install_exact: "{{ slurm_install_fitting | first | default(slurm_install_version) }}"
  block:
    - name: Check that it offers the cluster's
      assert:
        that: slurm_install_fitting | length > 0
        fail_msg: >-
          {{ inventory_hostname }} needs {{ packages_subject }} in version {{ slurm_install_version }}, as
          {{ 'it' if existing_cluster_here.package else 'the cluster' }} has, but its repositories offer
          {{ slurm_install_offers.stdout_lines | unique | join(', ') or 'none' }}. Offer it that version, or leave this
          addition out until upgrade.yml has run. To take what is offered, set slurm_allow_other_version.
        quiet: true
      when: not ansible_check_mode or slurm_install_offers.stdout != ''

    - import_tasks: exact.yml
