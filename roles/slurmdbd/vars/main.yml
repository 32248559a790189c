slurmdbd_platforms:
  Debian:
    packages: {distribution: [slurmdbd]}
    known_passwords: []
  RedHat:
    packages: {distribution: [slurm-slurmdbd], openhpc: [slurm-slurmdbd-ohpc]}
    # The package brings a slurmdbd.conf that has this one.
    known_passwords: [password]
  Suse:
    packages: {distribution: [slurm-slurmdbd]}
    known_passwords: [password]
slurmdbd_platform: "{{ slurmdbd_platforms[ansible_facts.os_family] }}"

slurmdbd_config: /etc/slurm/slurmdbd.conf
slurmdbd_port: "{{ slurm_accounting_settings.accountingstorageport | default(6819) }}"

# The keys that slurmdbd_conf cannot change.
slurmdbd_settings:
  AuthType: auth/munge
  SlurmUser: slurm
  DbdHost: localhost
  DbdPort: "{{ slurmdbd_port }}"
  LogFile: "{{ slurm_log_dir }}/slurmdbd.log"
  PidFile: /run/slurmdbd/slurmdbd.pid
  # Otherwise a user with a capital letter is stored under a name that no job has.
  Parameters: PreserveCaseUser
  StorageType: accounting_storage/mysql
  StorageHost: localhost
  StorageLoc: "{{ slurm_accounting_database }}"
  StorageUser: slurm
