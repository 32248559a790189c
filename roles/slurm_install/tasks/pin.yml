# apt takes the newest version of what a package depends on, even if that needs another.
- name: Have apt prefer Slurm {{ slurm_install_exact }}
  copy:
    content: |
      # Written by hpcplay for the time of an install.
      Package: *slurm* libpmi* sview
      Pin: version {{ slurm_install_exact }}
      Pin-Priority: 1000
    dest: "{{ slurm_install_pin_file }}"
    mode: "0644"
  when: ansible_facts.os_family == 'Debian'
