- name: Point every mount at the new file server
  replace:
    path: /etc/fstab
    regexp: '^oldstore:(\S+)'
    replace: 'store2:\1'
    backup: true
