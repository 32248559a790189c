- name: Save the hand-written configuration
  shell:
    cmd: rm -rf slurm.saving && cp -a slurm/. slurm.saving && mv slurm.saving slurm.before-hpcplay
    chdir: /etc
    creates: /etc/slurm.before-hpcplay
  any_errors_fatal: true

- name: Say what is kept
  warn:
    msg: >-
      This cluster was set up by hand. Each node's files are saved in /etc/slurm.before-hpcplay. Its munge key is kept, and
      these stand in for the defaults from now on: {{ cluster_kept | to_json }}.
  when: cluster_is_head
