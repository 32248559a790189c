- name: Make a folder to build in
  tempfile:
    state: directory
    path: /var/tmp
    prefix: build.
  register: build

- name: Say where it is
  debug:
    var: build.path
