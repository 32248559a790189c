# slurm_services restarts a slurmd that does not run on this gres.conf.

- when: slurm_gres_lines | length > 0
  block:
    - name: Write gres.conf
      template:
        src: gres.conf.j2
        dest: "{{ slurm_gres_file }}"
        owner: root
        group: root
        mode: "0644"
        backup: "{{ cluster_gpus.gres_conf == 'site' }}"

    - name: Install the script that makes NVIDIA's device files
      copy:
        src: nvidia-devices
        dest: "{{ slurm_gres_device_script }}"
        mode: "0755"
      when: slurm_gres_has_nvidia

    - name: Create the folder for slurmd's settings
      file:
        path: "{{ slurm_gres_unit_file | dirname }}"
        state: directory
        mode: "0755"

    - name: Prepare the devices whenever slurmd starts
      template:
        src: unit.conf.j2
        dest: "{{ slurm_gres_unit_file }}"
        mode: "0644"

# gres.conf goes last, since the survey takes it as the sign that there is something to remove.
- name: Remove the files of resources that the node no longer has
  file:
    path: "{{ item }}"
    state: absent
  loop: ["{{ slurm_gres_unit_file }}", "{{ slurm_gres_device_script }}", "{{ slurm_gres_file }}"]
  when: slurm_gres_lines | length == 0
