packages: [python3-pip, python3-venv, python3-setuptools, python3-packaging, virtualenv, git]
prepare: |
  mkdir /opt/wheels /opt/project /opt/app
  python3 /srv/shared/pip/wheels.py
  printf '[global]\nno-index = true\nfind-links = /opt/wheels\n' >/etc/pip.conf
  printf '# pinned\r\nalpha==1.0\r\nomega' >/opt/app/requirements.txt
  cd /opt/project
  echo 'import setuptools; setuptools.setup(name="project", version="3.0", py_modules=[])' >setup.py
  git init -q && git add . && git -c user.name=lab -c user.email=lab@example.org commit -qm first
steps:
  - name: a new environment
    task: {pip: {name: alpha, version: "1.0", virtualenv: /opt/env, virtualenv_command: python3 -m venv}}
    fields: &fields [name, version, state, requirements, virtualenv, "cmd[1:]", "stdout is search('Successfully')"]
    state: &state ls -d /opt/env/lib/*/site-packages/*-info | sed 's|.*/||'
  - name: bounds that are met
    task: {pip: {name: "alpha>0.5,<3", virtualenv: /opt/env}}
    fields: [name, "stdout is search('already satisfied')"]
  - name: a list, with another spelling and an extra
    task: {pip: {name: [Beta.Lib, "gamma[more]"], virtualenv: /opt/env}}
    fields: *fields
    state: *state
  - name: the latest
    task: {pip: {name: alpha, state: latest, virtualenv: /opt/env}}
    fields: *fields
    state: *state
  - name: requirements
    task: {pip: {requirements: requirements.txt, chdir: /opt/app, virtualenv: /opt/env}}
    fields: *fields
    state: *state
  - name: a reinstall
    task: {pip: {name: omega, state: forcereinstall, virtualenv: /opt/env}}
    fields: *fields
    repeated: false
  - name: removal
    task: {pip: {name: [omega, nonesuch], state: absent, virtualenv: /opt/env}}
    fields: *fields
    state: *state
  - name: a name that no index has
    task: {pip: {name: nonesuch, virtualenv: /opt/env}}
    fields: ["msg is search('No matching distribution')"]
    foreseen: false # A dry run asks no index.
  - name: a version for two names
    task: {pip: {name: [alpha, omega], version: "1.0", virtualenv: /opt/env}}
  - name: a version with latest
    task: {pip: {name: alpha, version: "1.0", state: latest}}
  - name: an empty list
    task: {pip: {name: []}}
  - name: the system's Python is guarded
    task: {pip: {name: omega}}
    fields: ["msg is search('externally-managed-environment')"]
    foreseen: false # Only the install finds the guard.
  - name: the system's Python
    task: {pip: {name: omega, break_system_packages: true, umask: "0027"}}
    fields: [cmd, virtualenv]
    ours: {cmd: [python3, -m, pip, install, omega]} # Only Ansible is told of an interpreter here.
    state: &system stat -c '%n %a' /usr/local/lib/python3*/dist-packages/*.py
  - name: a pip by name, with options and an environment
    task:
      pip: {name: beta_lib, executable: pip3, extra_args: "--no-deps --find-links '/opt/wheels'"}
      environment: {PIP_BREAK_SYSTEM_PACKAGES: "1"}
    fields: *fields
    state: *system
  - name: a pip that is missing
    task: {pip: {name: alpha, executable: pip2}}
  - name: virtualenv, below chdir, from git
    task:
      pip:
        name: git+file:///opt/project
        chdir: /opt/app
        virtualenv: tools
        virtualenv_python: python3
        virtualenv_site_packages: true
        extra_args: --no-build-isolation
    fields: *fields
    state: ls -d /opt/app/tools/lib/*/site-packages/project*; grep system-site /opt/app/tools/pyvenv.cfg
  - name: editable
    task: {pip: {name: /opt/project, editable: true, virtualenv: /opt/app/tools, extra_args: --no-build-isolation}}
    fields: *fields
    state: ls /opt/app/tools/lib/*/site-packages | grep project
    repeated: false
  - name: venv takes no Python
    task: {pip: {name: alpha, virtualenv: /opt/third, virtualenv_command: python3 -m venv, virtualenv_python: python3}}
