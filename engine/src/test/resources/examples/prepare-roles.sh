#!/bin/sh
# Gives a Debian 13 lab host what the roles' examples expect.
set -eu

number=$(ip -4 -o address show eth0 | sed 's,.*\.\([0-9]*\)/24.*,\1,')
ip address add "10.0.0.$number/24" dev eth0

# The host itself answers for every server that an example names.
for name in filer mirror ntp1 ntp2 proxy registry smtp; do echo "127.0.0.1 $name.example.org"; done >>/etc/hosts

mkdir /local /projects
echo 'tmpfs /projects tmpfs defaults 0 0' >>/etc/fstab
mount /projects

printf '#!/bin/sh\n/etc/slurm/job-hooks\n' | install /dev/stdin /usr/local/sbin/site-epilog

printf 'c /dev/nvidia%s 0666 - - - 1:3\n' 0 1 >/etc/tmpfiles.d/gpus.conf
systemd-tmpfiles --create gpus.conf
