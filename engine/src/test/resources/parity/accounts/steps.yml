prepare: |
  groupadd -g 4000 hpc; groupadd -g 4001 staffers
  useradd -m -u 3000 keeper
  install -d -o keeper -g keeper -m 700 ~keeper/.ssh
  printf '# ours\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKwXC+kQSA3c1D++A+Q0+SrNFtci+pzCr0+ewsK/apLw old' >~keeper/.ssh/authorized_keys
  chown keeper: ~keeper/.ssh/authorized_keys; chmod 600 ~keeper/.ssh/authorized_keys
  mkdir /etc/skel.hpc /etc/ssh/keys; echo hello >/etc/skel.hpc/README
restored: sort ~keeper/.ssh/authorized_keys
steps:
  - name: a new account
    task: {user: {name: alice, uid: 2000, group: hpc, groups: [staffers], comment: Alice A., shell: /bin/bash}}
    fields: &fields [name, state, uid, group, groups, comment, home, shell]
    state: &alice |
      id alice; getent passwd alice; getent shadow alice | cut -d: -f2,4-
      stat -c '%n %a %U:%G' ~alice ~alice/.bashrc
  - name: another group besides
    task: {user: {name: alice, groups: 'adm', append: true}}
    fields: [groups, append, move_home]
    state: *alice
  - name: no other groups
    task: {user: {name: alice, groups: ''}}
    fields: [groups]
    state: *alice
  - name: a password
    task: {user: {name: alice, password: $6$salt$hash}}
    state: *alice
  - name: a password only for a new account
    task: {user: {name: alice, password: $6$other$hash, update_password: on_create}}
    state: *alice
  - name: a lock
    task: {user: {name: alice, password_lock: true}}
    state: *alice
  - name: an end, and a password that ages
    task: {user: {name: alice, expires: 1900000000.5, password_expire_max: 90, password_expire_min: 1, password_expire_warn: 14}}
    state: *alice
  - name: no end
    task: {user: {name: alice, expires: -1, password_expire_max: -1}}
    state: *alice
  - name: days of grace
    task: {user: {name: alice, password_expire_account_disable: 30}}
    state: *alice
    ours: {changed again: false} # Ansible sets this every time.
  - name: a home that moves
    task: {user: {name: alice, home: /srv/alice, move_home: true, uid: 2001, shell: /bin/sh}}
    fields: *fields
    state: *alice
  - name: a key pair
    task: {user: {name: alice, generate_ssh_key: true, ssh_key_bits: 2048, ssh_key_file: .ssh/cluster, ssh_key_comment: here}}
    fields: [ssh_key_file, 'ssh_public_key.split()[::2]', 'ssh_fingerprint.split()[0]']
    state: stat -c '%n %a %U:%G' ~alice/.ssh ~alice/.ssh/*
  - name: a system account
    task: {user: {name: slurm, system: true, createhome: false, home: /var/lib/slurm, shell: /usr/sbin/nologin}}
    fields: [system, create_home, home, 'uid < 1000']
    state: getent passwd slurm | cut -d":" -f1,5-; getent shadow slurm | cut -d":" -f2,4-; ls -d /var/lib/slurm
  - name: a range of ids, a skeleton and a new folder of homes
    task:
      user: {name: bob, uid_min: 5000, uid_max: 5999, skeleton: /etc/skel.hpc, home: /srv/homes/bob, expires: 1900000000,
             password_expire_max: 60, umask: '027'}
    fields: *fields
    state: getent shadow bob | cut -d":" -f2,4-; stat -c '%n %U:%G' /srv/homes /srv/homes/bob/*
  - name: a group that is missing
    task: {user: {name: carol, group: nobodies}}
    state: getent passwd carol
  - name: an id that is taken
    task: {user: {name: carol, uid: 2001}}
    state: getent passwd carol
  - name: removal with the home
    task: {user: {name: bob, state: absent, remove: true, force: true}}
    fields: [name, state, force, remove]
    state: getent passwd bob; getent group bob; ls /srv/homes

  - name: a first key
    task: {ansible.posix.authorized_key: {user: slurm, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOFcsfCwByRm0SSQv0KssGUsCG1U4IJnERBIB8eQ9EZV one, path: /etc/ssh/keys/slurm, manage_dir: false}}
    fields: &key [user, key, state, keyfile, exclusive]
    state: cat /etc/ssh/keys/slurm; stat -c '%n %a %U' /etc/ssh/keys /etc/ssh/keys/slurm
    ours: {state: present} # With a path, Ansible writes the file's kind over it.
  - name: two more keys
    task: {ansible.posix.authorized_key: {user: keeper, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOFcsfCwByRm0SSQv0KssGUsCG1U4IJnERBIB8eQ9EZV one\n# a remark\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPqKq6HDiR4ZBMlC4V3LcqPrOAOOUH8g3N6UcJj7dhvv two\n"}}
    fields: *key
    state: &keys cat ~keeper/.ssh/authorized_keys; stat -c '%n %a %U:%G' ~keeper/.ssh ~keeper/.ssh/*
  - name: options and a comment
    task: {ansible.posix.authorized_key: {user: keeper, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPqKq6HDiR4ZBMlC4V3LcqPrOAOOUH8g3N6UcJj7dhvv two, key_options: 'no-pty,from="10.0.0.1"', comment: second}}
    state: *keys
  - name: a key less
    task: {ansible.posix.authorized_key: {user: keeper, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOFcsfCwByRm0SSQv0KssGUsCG1U4IJnERBIB8eQ9EZV, state: absent}}
    fields: *key
    state: *keys
  - name: one key alone
    task: {ansible.posix.authorized_key: {user: keeper, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOFcsfCwByRm0SSQv0KssGUsCG1U4IJnERBIB8eQ9EZV one, exclusive: true}}
    state: &data grep -v '^#' ~keeper/.ssh/authorized_keys
  - name: no key
    task: {ansible.posix.authorized_key: {user: keeper, key: nonsense}}
    state: *data
  - name: a key for nobody
    task: {ansible.posix.authorized_key: {user: carol, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOFcsfCwByRm0SSQv0KssGUsCG1U4IJnERBIB8eQ9EZV}}

  - name: one entry
    task: {getent: {database: passwd, key: alice}}
    fields: [ansible_facts]
  - name: all entries
    task: {getent: {database: group, split: ':', service: files}}
    fields: [ansible_facts.getent_group.hpc, ansible_facts.getent_group.root]
  - name: fields between spaces
    task: {getent: {database: hosts, key: node01}}
    fields: [ansible_facts]
  - name: a missing entry
    task: {getent: {database: passwd, key: carol}}
  - name: an entry that may be missing
    task: {getent: {database: passwd, key: carol, fail_key: false}}
    fields: [ansible_facts]
  - name: a missing database
    task: {getent: {database: nothing}}
