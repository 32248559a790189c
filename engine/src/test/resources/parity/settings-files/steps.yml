packages: [cron]
prepare: |
  systemctl disable --now cron
  printf '# mine\n5 4 * * * /bin/true\n7 7 * * * /bin/echo kept\n' | crontab -u admin -
  printf '# hand-made\n0 1 * * * root /bin/true' >/etc/cron.d/unended
  printf '# limits\n@hpc  soft  nproc  100\n*\thard\tcore\t0\n' >/etc/security/limits.conf
  mkdir /opt/mpi; cd /opt/mpi; touch open mpich intel open-cc mpich-cc
restored: |
  crontab -l 2>/dev/null; crontab -u admin -l; update-alternatives --display mpi; update-alternatives --display awk
  cd /etc; grep -r . cron.d security/limits.* ssh/ssh_known_hosts ~/.ssh/known_hosts | sort
steps:
  - name: a job
    task: {cron: {name: clean scratch, minute: 0, hour: "5,2", job: "find /scratch -name '*.tmp' | xargs echo \\% \"$HOME\""}}
    fields: &cron [jobs, envs, cron_file]
    state: &crontabs crontab -l; crontab -u admin -l
  - name: a job at boot
    task: {cron: {name: "it's [up]", special_time: reboot, job: "/bin/true\n"}}
    fields: *cron
    state: *crontabs
  - name: another time, disabled
    task: {cron: {name: clean scratch, dom: "*/2", month: JAN, dow: 1-5, job: /bin/true, disabled: true}}
    state: *crontabs
  - name: a variable
    task: {cron: {name: PATH, env: true, value: "/usr/bin:/bin"}}
    fields: *cron
    state: *crontabs
  - name: a variable below another
    task: {cron: {name: MAILTO, env: true, job: "", insertafter: PATH}}
    state: *crontabs
  - name: a variable above another
    task: {cron: {name: SHELL, env: true, job: /bin/sh, insertbefore: MAILTO}}
    fields: *cron
    state: *crontabs
  - name: a variable's new value
    task: {cron: {name: MAILTO, env: true, job: root, backup: true}}
    fields: [backup_file is defined]
    state: *crontabs
  - name: below a variable that is missing
    task: {cron: {name: LANG, env: true, job: C, insertafter: NONE}}
    state: *crontabs
  - name: removal of a variable
    task: {cron: {name: SHELL, env: true, state: absent}}
    fields: *cron
    state: *crontabs
  - name: a job that was written by hand
    task: {cron: {name: adopted, user: admin, minute: 5, hour: 4, job: /bin/true}}
    fields: *cron
    state: *crontabs
  - name: one's own crontab
    task: {cron: {name: own, user: admin, special_time: daily, job: /bin/true}, become: false}
    fields: *cron
    state: *crontabs
  - name: removal of a job
    task: {cron: {name: adopted, user: admin, state: absent}}
    fields: *cron
    state: *crontabs
  - name: a time that crontab refuses
    task: {cron: {name: bad, minute: 99, job: /bin/true}}
    state: *crontabs
    foreseen: false # Only crontab checks the range.
  - name: two kinds of time
    task: {cron: {name: bad, minute: 1, special_time: daily, job: /bin/true}}
  - name: no job
    task: {cron: {name: bad}}
  - name: a job of nobody known
    task: {cron: {name: bad, user: ghost, job: /bin/true}}
  - name: removal for nobody known
    task: {cron: {name: bad, user: ghost, state: absent}}
  - name: a job in a file
    task: {cron: {name: report, cron_file: slurm-report, user: root, hour: 3, minute: 30, job: /bin/true}}
    fields: *cron
    state: &files cd /etc/cron.d; stat -c '%n %a %s' slurm-report unended; cat slurm-report unended
  - name: a second job in the file
    task: {cron: {name: weekly, cron_file: /etc/cron.d/slurm-report, user: admin, special_time: weekly, job: /bin/true}}
    fields: *cron
    state: *files
  - name: a file with no last newline
    task: {cron: {name: none, cron_file: unended, state: absent}}
    state: *files
  - name: a file with no user
    task: {cron: {name: bad, cron_file: bad, job: /bin/true}}
  - name: the system's crontab
    task: {cron: {name: bad, cron_file: /etc/crontab, user: root, job: /bin/true}}
  - name: removal of the file's jobs
    task: {cron: {name: "{{ item }}", cron_file: slurm-report, state: absent}, loop: [report, weekly]}
    state: *files

  - name: a limit
    task: {community.general.pam_limits: {domain: "*", limit_type: "-", limit_item: memlock, value: unlimited}}
    fields: [msg]
    state: &limits cd /etc/security; cat limits.conf; cat limits.d/hpc.conf; stat -c %a limits.d/hpc.conf
  - name: a limit that is there
    task: {pam_limits: {domain: "@hpc", limit_type: soft, limit_item: nproc, value: 100, comment: ignored}}
    fields: [msg]
    state: *limits
  - name: at least a lower value
    task: {pam_limits: {domain: "@hpc", limit_type: soft, limit_item: nproc, value: 50, use_max: true}}
    fields: [msg]
    state: *limits
  - name: at least a higher value
    task: {pam_limits: {domain: "@hpc", limit_type: soft, limit_item: nproc, value: 4096, use_max: true, backup: true}}
    fields: [msg, backup_file is defined]
    state: *limits
  - name: at most, where there is no limit
    task: {pam_limits: {domain: "*", limit_type: "-", limit_item: memlock, value: 64, use_min: true, comment: RDMA}}
    fields: [msg]
    state: *limits
  - name: a limit in a new file
    task: {pam_limits: {domain: alice, limit_type: hard, limit_item: nice, value: -5, dest: /etc/security/limits.d/hpc.conf}}
    fields: [msg]
    state: *limits
  - name: a limit below a comment
    task: {pam_limits: {domain: bob, limit_type: hard, limit_item: nofile, value: 1024}}
    fields: [msg]
    # Ansible copies the comment of the line above.
    ours: {msg: "bob\thard\tnofile\t1024\n"}
  - name: a niceness out of range
    task: {pam_limits: {domain: alice, limit_type: hard, limit_item: nice, value: 20}}
  - name: a limit that is no number
    task: {pam_limits: {domain: alice, limit_type: hard, limit_item: nofile, value: lots}}
  - name: both bounds
    task: {pam_limits: {domain: alice, limit_type: hard, limit_item: nofile, value: 1, use_min: true, use_max: true}}
  - name: a limit in a missing directory
    task: {pam_limits: {domain: alice, limit_type: hard, limit_item: nofile, value: 1, dest: /etc/none/a.conf}}

  - name: an alternative with no link
    task: {community.general.alternatives: {name: mpi, path: /opt/mpi/open}}
  - name: a first alternative
    task: {alternatives: {name: mpi, path: /opt/mpi/open, link: /usr/local/bin/mpirun}}
    state: &alternatives update-alternatives --display mpi
  - name: an alternative that is only installed
    task: {alternatives: {name: mpi, path: /opt/mpi/mpich, priority: 80, state: present}}
    state: *alternatives
  - name: by priority
    task: {alternatives: {name: mpi, path: /opt/mpi/mpich, state: auto}}
    state: *alternatives
  - name: selected by priority already
    task: {alternatives: {name: mpi, path: /opt/mpi/mpich}}
    state: *alternatives
  - name: subcommands
    task:
      alternatives:
        name: mpi
        path: /opt/mpi/open
        subcommands: [{name: mpicc, link: /usr/local/bin/mpicc, path: /opt/mpi/open-cc}]
    state: *alternatives
  - name: a new priority
    task: {alternatives: {name: mpi, path: /opt/mpi/mpich, priority: 10, state: present}}
    state: *alternatives
  - name: a priority below zero
    task: {alternatives: {name: mpi, path: /opt/mpi/intel, priority: -10, state: present}}
    state: *alternatives
    ours: {changed again: false} # Ansible cannot read it back.
  - name: a program that is missing
    task: {alternatives: {name: mpi, path: /opt/mpi/none}}
    state: *alternatives
  - name: removal of the selected one
    task: {alternatives: {name: mpi, path: /opt/mpi/open, state: absent}}
    state: *alternatives
  - name: a new priority for one with subcommands
    task: {alternatives: {name: awk, path: /usr/bin/mawk, priority: 7}}
    state: update-alternatives --display awk | grep priority; readlink /etc/alternatives/nawk
    # Ansible drops the subcommands that the task does not repeat.
    ours: {host: [/usr/bin/mawk - priority 7, /usr/bin/mawk]}

  - name: a host's key
    task: {known_hosts: {name: Login01, key: "login01,192.0.2.1 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo", path: &known /etc/ssh/ssh_known_hosts}}
    fields: [name, key, path, state, hash_host, mode, owner]
    state: &keys sed 's/|1|[^ ]*/HASH/' /etc/ssh/ssh_known_hosts; stat -c %a /etc/ssh/ssh_known_hosts
  - name: a key of another type
    task: {known_hosts: {host: login01, key: "login01 ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBHDoZYwnpL2/lPDcyVCBb8Cec/TM3UdlDbkgbiQ4ep3MfVJmZTBNCKaKNIsgNsW+JqIQEyHRBj+nLdu6UEa2/m0= a comment\n", path: *known}}
    state: *keys
  - name: a new key of the first type
    task: {known_hosts: {name: login01, key: login01 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIK8eXuy23dcNx9C9PzXlJLD10SofQabGdafdjCfOjFjY, path: *known}}
    state: *keys
  - name: a hashed name with a port
    task: {known_hosts: {name: "[git]:2222", key: "[git]:2222 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo", hash_host: true, path: *known}}
    state: sed 's/|1|[^ ]*/HASH/' /etc/ssh/ssh_known_hosts; ssh-keygen -F '[git]:2222' -f /etc/ssh/ssh_known_hosts | grep found
  - name: the same key in the clear
    task: {known_hosts: {name: "[git]:2222", key: "[git]:2222 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo", path: *known}}
    state: *keys
  - name: an authority
    task: {known_hosts: {name: "*.cluster", key: "@cert-authority *.cluster ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo", path: *known}}
    state: *keys
  - name: a second authority
    task: {known_hosts: {name: "*.cluster", key: "@cert-authority *.cluster ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIK8eXuy23dcNx9C9PzXlJLD10SofQabGdafdjCfOjFjY", path: *known}}
    state: *keys
  - name: a key for another host
    task: {known_hosts: {name: login02, key: login01 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo, path: *known}}
    state: *keys
  - name: no key
    task: {known_hosts: {name: login02, path: *known}}
  - name: a list of hosts
    task: {known_hosts: {name: "{{ 'a,b' }}", key: "a,b ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo", path: *known}}
  - name: a key in a missing directory
    task: {known_hosts: {name: a, key: a ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo, path: /etc/none/known_hosts}}
  - name: removal of a key that is not there
    task: {known_hosts: {name: "[git]:2222", key: "[git]:2222 ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBHDoZYwnpL2/lPDcyVCBb8Cec/TM3UdlDbkgbiQ4ep3MfVJmZTBNCKaKNIsgNsW+JqIQEyHRBj+nLdu6UEa2/m0=", state: absent, path: *known}}
    state: *keys
  - name: removal of one key
    task: {known_hosts: {name: "*.cluster", key: "@cert-authority *.cluster ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo", state: absent, path: *known}}
    state: *keys
  - name: removal of a host
    task: {known_hosts: {name: login01, state: absent, path: *known}}
    fields: [name, key, state]
    state: *keys
  - name: two keys in the account's own file
    task: {known_hosts: {name: a, key: "a ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKo6bi4aAd5dmRMj5JTF/WTogx8UX3bm+aS2jjXjKaOo\na ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBHDoZYwnpL2/lPDcyVCBb8Cec/TM3UdlDbkgbiQ4ep3MfVJmZTBNCKaKNIsgNsW+JqIQEyHRBj+nLdu6UEa2/m0=\n"}}
    fields: [path]
    state: cat ~root/.ssh/known_hosts
