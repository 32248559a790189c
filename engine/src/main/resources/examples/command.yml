- name: Unpack the reference data, once
  command:
    cmd: gunzip --keep genome.fa.gz
    chdir: /srv/data
    creates: /srv/data/genome.fa

- name: Ask for the kernel's release
  command: uname -r
  register: kernel
  changed_when: false
