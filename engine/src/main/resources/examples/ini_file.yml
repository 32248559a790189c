- name: Give the NFS server more threads
  ini_file:
    path: /etc/nfs.conf
    section: nfsd
    option: threads
    value: "64"
    mode: "0644"
