- name: Put XFS on the scratch disk, unless it has a file system
  filesystem:
    dev: /dev/disk/by-id/nvme-SCRATCH-part1
    fstype: xfs
    opts: -L scratch
