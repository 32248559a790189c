- name: Read the variables for this node's system, such as vars/Debian.yml
  include_vars:
    file: vars/{{ ansible_facts.os_family }}.yml
    name: platform

- name: Use one of them
  debug:
    msg: "The NFS client is in {{ platform.nfs_package }}"
