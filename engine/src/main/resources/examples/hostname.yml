- name: Name the node as the inventory does
  hostname:
    name: "{{ inventory_hostname_short }}"
