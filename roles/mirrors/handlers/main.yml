- name: Read the package index from the mirrors
  package:
    name: []
    update_cache: true
    lock_timeout: 600
  when: mirror_packages is truthy or mirrors_proxied
