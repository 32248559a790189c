- name: Install ReFrame into an environment of its own
  pip:
    name: reframe-hpc>=4.6
    virtualenv: /opt/reframe
    virtualenv_command: python3 -m venv
