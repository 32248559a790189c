- name: Make one partition that fills the scratch disk
  parted:
    device: /dev/disk/by-id/nvme-SCRATCH
    label: gpt
    number: 1
    name: scratch
    state: present
