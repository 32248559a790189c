munge_platforms:
  Debian:
    packages: [munge]
  RedHat:
    packages: [munge]
  Suse:
    packages: [munge]
munge_platform: "{{ munge_platforms[ansible_facts.os_family] }}"

munge_key_file: /etc/munge/munge.key

# What unmunge's exit status means.
munge_faults:
  14: the munge KEYS differ. The key files are the same, so see which file each munged reads (--key-file)
  15: the CLOCKS differ, by more than a credential lasts. The keys match. Compare 'date' on the two
  16: the CLOCKS differ, by more than a credential lasts. The keys match. Compare 'date' on the two

munge_absent: "{{ cluster_slurm_hosts | difference(ansible_play_hosts) }}"
