# Every disk is an image file inside the host.
packages: [parted, e2fsprogs, xfsprogs, dosfstools, btrfs-progs]
prepare: |
  mkdir -p /opt/disks /opt/source && cd /opt/disks
  truncate -s 64M gpt dos one old 'two words' && truncate -s 320M big
  mkfs.ext4 -q -U 11111111-1111-4111-8111-111111111111 old
  truncate -s 32M kept && parted -s kept mklabel gpt mkpart first 1MiB 9MiB set 1 raid on 2>/dev/null
  printf '# The site\n/dev/null\t/opt/old   ext4 defaults 0 2\n' >/etc/fstab
restored: |
  blkid -p -o value -s UUID /opt/disks/old; parted -sm /opt/disks/kept print
  cat /etc/fstab; findmnt -rn -o TARGET | grep -c ^/opt || true
steps:
  - name: a disk without a table
    task: {parted: {device: /opt/disks/gpt}}
    fields: &parted [disk, partitions, script]
  - name: a first partition
    task: {parted: {device: /opt/disks/dos, number: 1, state: present, part_end: 16MiB, part_start: 1MiB, flags: [lvm]}}
    fields: *parted
    state: &dos parted -sm /opt/disks/dos unit B print
  - name: an extended partition
    task: {parted: {device: /opt/disks/dos, number: 2, state: present, part_type: extended, part_start: 16MiB, unit: MiB, align: minimal}}
    fields: *parted
    state: *dos
  - name: a logical partition
    task: {parted: {device: /opt/disks/dos, number: 5, state: present, part_type: logical, fs_type: fat32, part_start: 17MiB, part_end: -1MiB, unit: s}}
    fields: *parted
    state: *dos
  - name: other flags
    task: {parted: {device: /opt/disks/dos, number: 1, state: present, flags: [boot]}}
    fields: *parted
    state: *dos
  - name: no room
    task: {parted: {device: /opt/disks/dos, number: 3, state: present}}
    state: *dos
    foreseen: false # Only parted finds that.
  - name: a name where there are none
    task: {parted: {device: /opt/disks/dos, number: 1, state: present, name: data}}
    foreseen: false # Only parted finds that.
  - {name: in cylinders, task: {parted: {device: /opt/disks/dos, unit: cyl}}, fields: *parted}
  - {name: by heads and sectors, task: {parted: {device: /opt/disks/dos, unit: chs}}, fields: *parted}
  - {name: compact, task: {parted: {device: /opt/disks/dos, unit: compact}}, fields: *parted}
  - {name: in percent, task: {parted: {device: /opt/disks/dos, unit: '%'}}, fields: *parted}
  - name: a removal
    task: {parted: {device: /opt/disks/dos, number: 5, state: absent}}
    fields: *parted
    state: *dos
  - name: a named partition on GPT
    task: {parted: {device: /opt/disks/gpt, label: gpt, number: 1, state: present, name: EFI system, fs_type: fat32, flags: [esp], part_start: 1MiB, part_end: 9MiB}}
    fields: [disk, partitions]
    state: &gpt parted -sm /opt/disks/gpt unit B print
  - name: a second one
    task: {parted: {device: /opt/disks/gpt, label: gpt, number: 2, state: present, part_start: 9MiB, part_end: 50%, unit: MB}}
    fields: *parted
    state: *gpt
  - name: its growth
    task: {parted: {device: /opt/disks/gpt, label: gpt, number: 2, state: present, part_end: 48MiB, resize: true, unit: MiB}}
    fields: *parted
    state: *gpt
  - name: no shrinking
    task: {parted: {device: /opt/disks/gpt, label: gpt, number: 2, state: present, part_end: 20MiB, resize: true}}
    state: *gpt
    foreseen: false # Only parted refuses.
  - name: a larger disk
    task: {command: truncate -s 128M /opt/disks/gpt}
  - name: growth to its end
    task: {parted: {device: /opt/disks/gpt, label: gpt, number: 2, state: present, part_end: 100%, resize: true}}
    fields: [partitions]
    state: *gpt
    ours: &once {changed again: false} # Ansible reports a change on every run.
  - name: another name for an old partition
    task: {parted: {device: /opt/disks/kept, label: gpt, number: 1, state: present, name: scratch, flags: [lvm]}}
    state: parted -sm /opt/disks/kept print
  - name: another kind of table
    task: {parted: {device: /opt/disks/dos, label: gpt, number: 1, state: present}}
    fields: *parted
    state: *dos
  - name: no word of the table
    task: {parted: {device: /opt/disks/dos, number: 1, state: present}}
    ours: {changed: false, failed: true} # Ansible erases the GPT for its default label.
  - {name: no number, task: {parted: {device: /opt/disks/gpt, state: absent}}}
  - {name: no unit, task: {parted: {device: /opt/disks/gpt, number: 3, state: present, label: gpt, part_end: '{{ 100 }}'}}, state: *gpt}
  - {name: no disk, task: {parted: {device: /opt/disks/none}}}

  - name: a file system
    task: {filesystem: {dev: /opt/disks/one, fstype: ext4, opts: -L data  -b 4096}}
    state: &one blkid -p -o value -s TYPE -s LABEL /opt/disks/one
  - name: no other over it
    task: {filesystem: {dev: /opt/disks/one, fstype: ext2}}
    fields: ["msg is search('is already used as ext4')"]
    state: *one
  - name: nothing to grow into
    task: {filesystem: {dev: /opt/disks/one, fstype: ext4, resizefs: true, force: true}}
    fields: &whole ["msg is search('using the whole device')"]
    state: *one
  - name: a larger device
    task: {command: truncate -s 96M /opt/disks/one}
  - name: growth
    task: {filesystem: {dev: /opt/disks/one, fstype: ext4, resizefs: true}}
    state: tune2fs -l /opt/disks/one 2>&1 | grep 'Block count'
  - name: the same anew by force
    task: {filesystem: {device: /opt/disks/one, type: ext4, force: true}}
    state: *one
  - name: another by force
    task: {filesystem: {dev: /opt/disks/one, fstype: vfat, force: true}}
    state: *one
  - name: no UUID for that
    task: {filesystem: {dev: /opt/disks/one, fstype: vfat, uuid: random}}
  - name: a wipe
    task: {filesystem: {dev: /opt/disks/one, state: absent}}
    state: *one
  - name: swap
    task: {filesystem: {dev: /opt/disks/two words, fstype: swap}}
    state: blkid -p -o value -s TYPE '/opt/disks/two words'
  - name: another UUID
    task: {filesystem: {dev: /opt/disks/old, fstype: ext4, uuid: 22222222-2222-4222-8222-222222222222}}
    state: blkid -p -o value -s UUID /opt/disks/old
    ours: *once
  - name: XFS with a UUID
    task: {filesystem: {dev: /opt/disks/big, fstype: xfs, uuid: 33333333-3333-4333-8333-333333333333}}
    state: blkid -p -o value -s TYPE -s UUID /opt/disks/big | grep -E '^(xfs|btrfs|33333333-)'
    ours: *once
  - name: XFS that fills its device
    task: {filesystem: {dev: /opt/disks/big, fstype: xfs, resizefs: true}}
    fields: *whole
  - name: a larger device for it
    task: {command: truncate -s 400M /opt/disks/big}
  - name: XFS grows only while mounted
    task: {filesystem: {dev: /opt/disks/big, fstype: xfs, resizefs: true}}
  - name: btrfs
    task: {filesystem: {dev: /opt/disks/big, fstype: btrfs, force: true}}
    state: blkid -p -o value -s TYPE /opt/disks/big
  - name: a wipe leaves a partition table
    task: {filesystem: {dev: /opt/disks/gpt, state: absent}}
    state: *gpt
  - {name: no device, task: {filesystem: {dev: /opt/disks/none, fstype: ext4}}, fields: [msg]}
  - {name: no device to wipe, task: {filesystem: {dev: /opt/disks/none, state: absent}}, fields: [msg]}
  - {name: no type, task: {filesystem: {dev: /opt/disks/one}}}
  - {name: no tool, task: {filesystem: {dev: /opt/disks/one, fstype: f2fs}}, state: *one}

  - name: a mount
    task: {mount: {path: /opt/new/scratch, src: tmpfs, fstype: tmpfs, opts: size=4m, state: mounted}}
    fields: &mount [name, src, fstype, opts, dump, passno, fstab, boot, backup_file]
    state: &mounts cat /etc/fstab; findmnt -rn -o TARGET,FSTYPE,SIZE -t tmpfs | grep ^/opt; findmnt -rn -o TARGET | grep ^/opt; ls /opt /opt/new
  - name: other options
    task: {mount: {name: /opt/new/scratch, src: tmpfs, fstype: tmpfs, opts: size=8m, state: mounted, backup: true}}
    fields: [backup_file is search('^/etc/fstab.')]
    state: *mounts
  - name: a remount
    task: {mount: {path: /opt/new/scratch, state: remounted}}
    fields: *mount
    state: *mounts
  - name: a bind
    task: {mount: {path: /opt/bound, src: /opt/source, fstype: none, opts: bind, state: mounted}}
    state: *mounts
  - name: a path with a space
    task: {mount: {path: /opt/my share, src: tmpfs, fstype: tmpfs, opts: size=1m, state: mounted}}
    state: *mounts
  - name: only a line
    task: {mount: {path: /opt/old, src: LABEL=old, fstype: xfs, boot: false, dump: 1, passno: '2', state: present}}
    fields: *mount
    state: *mounts
  - name: swap in another file
    task: {mount: {path: none, src: /swapfile, fstype: swap, opts: sw, fstab: /opt/source/fstab, state: present}}
    fields: *mount
    state: cat /opt/source/fstab
  - name: a mount that fails
    task: {mount: {path: /opt/bad/deep, src: tmpfs, fstype: tmpfs, opts: size=wrong, state: mounted}}
    state: *mounts
    foreseen: false # Only mount finds that.
  - name: for now only
    task: {mount: {path: /opt/brief, src: tmpfs, fstype: tmpfs, opts: size=1m, state: ephemeral}}
    state: *mounts
  - name: not over another source
    task: {mount: {path: /opt/brief, src: other, fstype: tmpfs, state: ephemeral}}
  - name: an unmount
    task: {mount: {path: /opt/brief, state: unmounted}}
    state: *mounts
  - name: no line
    task: {mount: {path: /opt/old, state: absent_from_fstab}}
    state: *mounts
  - name: nothing left
    task: {mount: {path: /opt/my share, state: absent}}
    fields: *mount
    state: *mounts
  - {name: no source, task: {mount: {path: /opt/x, state: mounted}}}
