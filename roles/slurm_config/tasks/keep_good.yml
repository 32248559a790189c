# For slurm_services to fall back on. A daemon that was set up by hand has no folder "loaded".
- name: Keep a copy of the configuration that works
  shell: |
    set -e
    unit={{ 'slurmctld' if cluster_is_controller else 'slurmd' }} good={{ slurm_config_last_good }}
    same() { [ "$(cat "$1" 2>&1)" = "$(cat "$2" 2>&1)" ]; }
    systemctl is-active --quiet $unit || exit 0
    cd /etc/slurm
    for file in slurm.conf cgroup.conf; do
      [ ! -d /run/$unit/loaded ] || same $file /run/$unit/loaded/$file || exit 0
    done
    mkdir -p $good
    for file in cgroup.conf gres.conf slurm.conf; do
      if [ ! -e $file ]; then rm -f $good/$file
      elif ! same $file $good/$file; then cp $file $good/new; mv $good/new $good/$file
      fi
    done
  changed_when: false
  when: (cluster_is_controller or cluster_is_worker) and not ansible_check_mode
