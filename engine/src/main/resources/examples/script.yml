- name: Run files/install-solver.sh on the node, once
  script:
    cmd: install-solver.sh --prefix /opt/solver
    creates: /opt/solver/bin/solver
