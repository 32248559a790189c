# Updates all packages but Slurm's.

- when: ansible_facts.os_family == 'Debian'
  block:
    - import_role: {name: slurm_install, tasks_from: pin}
      vars:
        slurm_install_exact: "{{ existing_cluster_here.package }}"
      when: existing_cluster_here.package | default('') != ''

    - name: Update the packages with apt
      apt:
        upgrade: safe
        lock_timeout: "{{ packages_lock_seconds }}"
  always:
    - import_role: {name: slurm_install, tasks_from: unpin}

- name: Update the packages with dnf
  dnf:
    name: "*"
    state: latest
    exclude: "*slurm*"
    lock_timeout: "{{ packages_lock_seconds }}"
  when: ansible_facts.os_family == 'RedHat'

- name: Update the packages with zypper
  zypper:
    name: "{{ cluster_upgrade_updates }}"
    state: latest
    lock_timeout: "{{ packages_lock_seconds }}"
  when: ansible_facts.os_family == 'Suse'
