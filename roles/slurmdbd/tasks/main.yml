- import_role: {name: slurm_install, tasks_from: packages}
  vars:
    packages_subject: slurmdbd
    slurm_install_wanted: "{{ slurmdbd_platform.packages[slurm_source] }}"

# slurmdbd.conf is the password's only home, so every machine that runs hpcplay finds the same one.
- name: Read the database's password, or make one
  shell: |
    sed -n 's/^StoragePass=\([[:alnum:]+/=_.-]\{1,\}\)$/\1/p' {{ slurmdbd_config }} 2>/dev/null |
      grep -m 1 -vxF -e '' {{ slurmdbd_platform.known_passwords | map('regex_replace', '^', '-e ') | join(' ') }} ||
      od -An -N24 -tx1 /dev/urandom | tr -d ' \n'
  register: slurmdbd_password
  check_mode: false
  changed_when: false
  no_log: true

- name: Create the folder for slurmdbd's unit settings
  file:
    path: /etc/systemd/system/slurmdbd.service.d
    state: directory
    mode: "0755"

- name: Give slurmdbd a folder for its pid file
  copy:
    content: |
      # Written by hpcplay.
      [Service]
      RuntimeDirectory=slurmdbd
      PIDFile=
    dest: /etc/systemd/system/slurmdbd.service.d/hpcplay.conf
    mode: "0644"

- name: Write slurmdbd.conf
  template:
    src: slurmdbd.conf.j2
    dest: "{{ slurmdbd_config }}"
    owner: slurm
    group: slurm
    mode: "0600"
  register: slurmdbd_config_file

- name: Tell sacctmgr where slurmdbd is
  template:
    src: sacctmgr.conf.j2
    dest: "{{ slurm_accounting_client_conf }}"
    owner: root
    group: root
    mode: "0644"

- name: Create the accounting database
  mysql_db:
    name: "{{ slurmdbd_settings.StorageLoc }}"

- name: Let slurmdbd use it
  mysql_user:
    name: "{{ slurmdbd_settings.StorageUser }}"
    password: "{{ slurmdbd_password.stdout }}"
    priv: "{{ slurmdbd_settings.StorageLoc }}.*:ALL"
    append_privs: true

- import_role: {name: daemon, tasks_from: run}
  vars:
    daemon_unit: slurmdbd
    daemon_config: "{{ slurmdbd_config }}"
    daemon_config_written: "{{ slurmdbd_config_file is changed }}"
    daemon_pid_file: "{{ slurmdbd_settings.PidFile }}"
    daemon_probe: env SLURM_CONF={{ slurm_accounting_client_conf }} sacctmgr show cluster
    daemon_log: "{{ slurmdbd_settings.LogFile }}"
    # It answers only once it has made its tables.
    daemon_attempts: 240
