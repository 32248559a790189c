- name: Download a release and unpack it, once
  unarchive:
    src: https://mirror.example.org/src/solver-2.1.tar.gz
    remote_src: true
    dest: /opt
    creates: /opt/solver-2.1
