# What shows that each module's example has worked. Case.java explains the keys, and prepare-modules.sh makes the host.
add_host: {prints: "burst: ['burst01']"}
alternatives: {leaves: readlink /etc/alternatives/editor | grep vim}
apt: {leaves: command -v numactl && command -v lstopo-no-graphics}
apt_key: {leaves: gpg --show-keys /etc/apt/keyrings/site.gpg | grep site@example.org}
apt_repository: {leaves: apt-cache policy | grep mirror.example.org/slurm}
assemble: {leaves: xargs </etc/motd | grep -x 'Welcome Rules'}
assert: {prints: All assertions passed}
async_status: {leaves: test -e /var/log/burnt-in}
authorized_key: {leaves: grep '^from="10.0.0.0/8" ssh-ed25519' ~alice/.ssh/authorized_keys}
blockinfile: {leaves: getent hosts store2}
command: {leaves: grep ACGT /srv/data/genome.fa}
copy: {leaves: test -x /etc/slurm/epilog.sh && grep SCRATCH= /etc/profile.d/scratch.sh}
cron: {leaves: grep '^15 3 . . . root find /scratch' /etc/cron.d/scratch}
deb822_repository: {leaves: apt-get indextargets --no-release-info | grep mirror.example.org/tools}
debconf: {leaves: echo get postfix/relayhost | debconf-communicate | grep smtp.example.org}
debug: {prints: node01 has}
dnf: {leaves: rpm -q infiniband-diags tool-2 slurm-1, stand_in: Debian's dnf installs empty packages.}
fail: {fails: Is SMT off?}
fetch: {brings: logs/node01.log}
file: {leaves: stat -Lc %a /lscratch | grep -x 1777}
filesystem: {leaves: blkid -p /srv/partition.img | grep 'LABEL="scratch".*xfs', stand_in: An image file is the partition.}
find: {leaves: ls /var/crash | xargs | grep -x core.new}
firewalld: {leaves: grep 6817-6819 /etc/firewalld/zones/public.xml && grep 10.0.0.0/24 /etc/firewalld/zones/trusted.xml}
get_url: {leaves: tar -tf /usr/local/src/solver-2.1.tar.gz}
getent: {prints: alice has the uid 2001}
git: {leaves: git -C /opt/site/modulefiles describe --tags | grep -x v1.4}
group: {leaves: getent group 3001 | grep ^climate}
group_by: {prints: "os_Debian: ['node01']"}
grub:
  leaves: grep -v quiet /boot/grub/grub.cfg | grep numa_balancing=disable
  stand_in: A container has no boot loader, so a script is update-grub.
hostname: {leaves: uname -n | grep -x node01}
import_role: {leaves: grep sbatch /etc/issue.net}
import_tasks: {leaves: grep nofile /etc/security/limits.d/files.conf}
include_role: {leaves: ls /projects/climate /projects/genomics}
include_tasks: {prints: These are Debian's tasks}
include_vars: {prints: The NFS client is in nfs-common}
ini_file: {leaves: grep -x 'threads = 64' /etc/nfs.conf}
known_hosts: {leaves: ssh-keygen -F login1 -f /etc/ssh/ssh_known_hosts}
lineinfile: {leaves: "sshd -T | grep -x 'maxstartups 100:30:200'"}
locale_gen: {leaves: locale -a | grep en_GB}
meta: {omits: After the example}
modprobe:
  leaves: lsmod | grep ib_ipoib && grep recv_queue_size=512 /etc/modprobe.d/ib_ipoib.conf
  stand_in: A container shares its machine's kernel, so scripts are modprobe and lsmod.
mount: {leaves: findmnt -t tmpfs /ramdisk && findmnt --fstab /archive}
mysql_db: {leaves: mariadb usage_reports -e '' && zgrep 'CREATE TABLE .jobs' /var/backups/slurm_acct_db.sql.gz}
mysql_replication: {prints: Start in primary.00000}
mysql_user: {leaves: mariadb -u reports -pfor-the-lab -e 'SELECT * FROM slurm_acct_db.jobs'}
package: {leaves: command -v rsync && command -v tcsh}
package_facts: {prints: munge is at 0.5}
pam_limits: {leaves: grep 'memlock.*unlimited' /etc/security/limits.d/90-mpi.conf}
parted: {leaves: parted -sm /srv/disk.img print | grep '^1.*scratch', stand_in: An image file is the disk.}
pause: {prints: "ok: [node01]"}
ping: {prints: "ok: [node01]"}
pip: {leaves: /opt/reframe/bin/python -c 'import reframe', stand_in: The wheel is empty.}
podman_image: {leaves: "podman image exists registry.example.org/hpc/solver:2.1"}
postgresql_db: {leaves: runuser -u postgres -- psql -Atl | grep '^experiments|tracker'}
postgresql_privs: {leaves: runuser -u postgres -- psql metrics -c 'SET ROLE analysts; TABLE loads'}
postgresql_user: {leaves: PGPASSWORD=for-the-lab psql -h 127.0.0.1 -U reports metrics -c 'SELECT 1'}
raw: {prints: The load is}
reboot: {host: node02, leaves: test ! -e /run/first-boot}
replace: {leaves: "grep '^store2:/data ' /etc/fstab"}
rollback_barrier: {leaves: test -e /var/log/converted}
rpm_key: {leaves: rpm -qi gpg-pubkey | grep site@example.org}
run_lock: {leaves: test -e /root/maintenance.lock}
script: {leaves: /opt/solver/bin/solver}
seboolean:
  leaves: grep -x use_nfs_home_dirs=1 /var/lib/selinux/default/active/booleans.local
  stand_in: &selinux The kernel has SELinux off, so only the stored settings change.
sefcontext: {leaves: grep -x '/users /home' /etc/selinux/default/contexts/files/file_contexts.subs, stand_in: *selinux}
selinux: {leaves: grep -x SELINUXTYPE=targeted /etc/selinux/config, stand_in: *selinux}
service: {leaves: systemctl is-enabled munge && munge -n}
service_facts: {prints: sshd is running}
set_fact: {prints: RealMemory=}
setup: {prints: CoresPerSocket=}
shell: {leaves: grep /home/alice /var/log/largest-homes}
slurp: {prints: node01 is in rack 7}
stat: {prints: All assertions passed}
sysctl:
  leaves: sysctl -n net.core.somaxconn | grep -x 8192
  stand_in: A container cannot write /proc/sys, so a file is the kernel's setting.
systemd: {leaves: systemctl is-enabled apt-daily.timer | grep -x masked}
systemd_service: {leaves: systemctl is-enabled node-report && systemctl is-active node-report}
tempfile: {leaves: ls -d /var/tmp/build.*}
template: {leaves: grep -x node01 /etc/machines}
timezone: {leaves: readlink /etc/localtime | grep Europe/Berlin}
ufw: {leaves: ufw status | grep 10.0.0.0/24}
unarchive: {leaves: test -e /opt/solver-2.1/README}
uri: {prints: The warranty ends on 2031-03-31}
user: {leaves: id bob | grep '=2002.*users' && test ! -e /home/guest}
validate_argument_spec: {prints: "ok: [node01]"}
wait_for: {prints: "ok: [node01]"}
wait_for_connection: {prints: "ok: [node01]"}
warn: {prints: node01 has no ib0}
yum: {leaves: rpm -q Lmod, stand_in: Debian's dnf installs empty packages.}
yum_repository: {leaves: dnf -q --repo site list site-tools}
zypper: {leaves: rpm -q pdsh, stand_in: Debian's zypper installs empty packages.}
zypper_repository: {leaves: zypper -n info --repo site site-tools | grep ^Version}
