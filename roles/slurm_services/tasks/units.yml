- name: Create the folders for the units' settings
  file:
    path: /etc/systemd/system/{{ item }}.service.d
    state: directory
    mode: "0755"
  loop: "{{ slurm_services_units }}"

- name: Let each daemon note the configuration that it starts on
  template:
    src: unit.conf.mustache
    dest: /etc/systemd/system/{{ item }}.service.d/hpcplay.conf
    mode: "0644"
  loop: "{{ slurm_services_units }}"

- name: Start the daemons at boot
  service:
    name: "{{ item }}"
    enabled: true
  loop: "{{ slurm_services_units }}"
  when: item != 'slurmd' or cluster_runs_jobs

- name: Run D-Bus, through which slurmd gets its cgroup
  service:
    name: dbus
    state: started
  when: cluster_runs_jobs and cluster_plan.confined
