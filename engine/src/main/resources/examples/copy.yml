- name: Install the site's epilog, from files/
  copy:
    src: epilog.sh
    dest: /etc/slurm/epilog.sh
    owner: root
    mode: "0755"

- name: Tell shells where the scratch space is
  copy:
    content: |
      export SCRATCH=/scratch/$USER
    dest: /etc/profile.d/scratch.sh
    mode: "0644"
