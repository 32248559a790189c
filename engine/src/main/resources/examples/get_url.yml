- name: Download a release, and check it against the published sums
  get_url:
    url: https://mirror.example.org/src/solver-2.1.tar.gz
    checksum: sha256:https://mirror.example.org/src/SHA256SUMS
    dest: /usr/local/src/solver-2.1.tar.gz
    mode: "0644"
