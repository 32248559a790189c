- name: Mount a scratch folder in memory, now and at each boot
  mount:
    path: /ramdisk
    src: tmpfs
    fstype: tmpfs
    opts: size=25%,mode=1777
    state: mounted

- name: List an NFS share in fstab, without mounting it yet
  mount:
    path: /archive
    src: store1:/archive
    fstype: nfs
    opts: ro,nofail
    state: present
