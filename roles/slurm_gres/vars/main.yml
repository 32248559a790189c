slurm_gres_lines: "{{ cluster_plan.gres_lines[inventory_hostname] }}"
slurm_gres_has_nvidia: "{{ slurm_gres_lines | select('search', '=/dev/nvidia') | list | length > 0 }}"

slurm_gres_file: /etc/slurm/gres.conf
slurm_gres_unit_file: /etc/systemd/system/slurmd.service.d/hpcplay-gres.conf
slurm_gres_device_script: /usr/local/sbin/hpcplay-nvidia-devices
