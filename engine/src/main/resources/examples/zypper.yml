- name: Install a parallel shell, from a fresh index
  zypper:
    name: pdsh
    update_cache: true
