# What shows that each role's example has worked. Case.java explains the keys, and RoleExamplesIT tells what 'run' means.
shared_storage:
  run: debian-plan
  prints: filer.example.org:/vol/archive /archive nfs
  stand_in: A container can neither serve NFS nor mount it.
mirrors:
  run: mirror-plan
  prints: +deb http://mirror.example.org/debian trixie main
  stand_in: The lab has no such mirror or proxy, and the other examples need its packages.
nvidia:
  run: debian-plan
  prints: +deb [signed-by=/etc/apt/keyrings/nvidia.asc]
  stand_in: The lab has no card and no driver.
repositories:
  run: alma-plan
  prints: package epel-release-latest-9.noarch
  stand_in: A Debian container poses as AlmaLinux.
slurm_config:
  run: alma-plan
  prints: +AllowedRAMSpace=105
  stand_in: A container cannot confine jobs.

cluster: {run: site, leaves: grep -x ClusterName=aurora /etc/slurm/slurm.conf && getent hosts node01 | grep ^10.0.0}
cluster_plan: {run: site, leaves: "sinfo -ho '%P %l' | sort | xargs | grep -x 'interactive 2:00:00 long 7-00:00:00 short. 4:00:00'"}
cluster_users: {run: site, host: node01, leaves: id bob | grep '3001(students)' && grep alice@laptop ~alice/.ssh/authorized_keys}
container_runtime: {run: site, host: node01, leaves: command -v podman && test -d /local/user-containers}
determined: {run: site, leaves: test -d /scratch/ml/checkpoints && grep -r '%users' /etc/sudoers.d && iptables -S | grep '10.20.0.0/16.*8080'}
firewall: {run: site, leaves: "iptables -S | grep '10.20.0.0/16.*27000:27009'"}
health_check: {run: site, host: node01, leaves: grep /projects /etc/slurm/health-check*}
job_hooks: {run: site, leaves: grep -x Epilog=/usr/local/sbin/site-epilog /etc/slurm/slurm.conf, omits: set job_hooks_called_by_site}
job_tmp: {run: site, leaves: runuser -u alice -- srun --immediate=60 printenv TMPDIR | grep ^/local/slurm-jobs/}
lmod: {run: site, leaves: bash -lc 'module load solver; printenv SOLVER_HOME' | grep -x /opt/solver/2.1}
log_rotation: {run: site, leaves: test -s /var/log/slurm-daemons/slurmctld.log && ! grep -r slurm-daemons /etc/logrotate.d}
mariadb: {run: site, leaves: mariadb -Ne 'SELECT @@innodb_buffer_pool_size >> 20' | grep -x 256}
monitoring: {run: site, leaves: pgrep -f 'retention.time=90d' -u prometheus && ss -Hltn | grep '127.0.0.1.9090 '}
mpi: {run: site, host: node01, leaves: command -v mpirun}
postgresql: {run: site, leaves: runuser -u postgres -- psql -Atc 'SHOW max_connections' | grep -x 200}
service_accounts: {run: site, leaves: id slurm | grep '^uid=450.* gid=450' && id munge | grep '^uid=451.* gid=451'}
slurm_accounting: {run: site, leaves: sacctmgr -nP show assoc user=bob format=account%20 | grep -x teaching && sacctmgr -nP show qos quick | grep cpu=64}
slurm_gres:
  run: site
  leaves: "sinfo -ho '%G %f' | grep 'gpu:ampere:2 .*nvme'"
  stand_in: Device files are the GPUs.
slurm_install: {run: site, leaves: test -s /var/spool/slurmctld/clustername}
slurm_mail: {run: site, leaves: grep -r hpc@example.org /etc/slurm}
slurm_proof: {run: site, leaves: sacct -nX -u alice --name hpcplay-proof | grep COMPLETED}
slurmdbd: {run: site, leaves: sacctmgr show config | grep 'PurgeJobAfter *= 36 months'}
ssh_restriction: {run: site, host: node01, leaves: grep pam_slurm_adopt /etc/pam.d/sshd && grep -w alice /etc/pam.d/sshd}
time_sync:
  run: site
  leaves: grep -r '^server ntp2.example.org' /etc/chrony
  stand_in: A container may not set the clock, so chrony is configured but not started.

doctor: {run: doctor, fails: /projects}
determined_check:
  run: determined-check
  prints: http://registry.example.org/ answers
  may_fail: Most machines that run the lab are too small for Determined.
cluster_backup: {run: backup, brings: backups}
cluster_restore: {run: restore, leaves: test "$(runuser -u alice -- srun --immediate=60 printenv SLURM_JOB_ID)" -gt 500000}
node_reboot: {run: reboot-one, host: node01, leaves: test ! -e /run/this-boot}
maintenance: {run: reboot-due, prints: "Drain node[01-02]"}
cluster_upgrade:
  run: upgrade
  host: node01
  leaves: dpkg -s beegfs-client | grep -x 'Version. 2' && test ! -e /run/this-boot
  stand_in: An empty package is the driver.
existing_cluster: {run: empty-controller, leaves: systemctl is-active slurmctld}
