#!/bin/sh
# Gives a Debian 12 lab host what the modules' examples expect. /opt/rpms has their RPM packages already.
set -eu

# put PATH [MODE]: writes standard input there.
put() {
  install -D -m "${2:-644}" /dev/stdin "$1"
}

# program PATH: makes a shell script of standard input.
program() {
  { echo '#!/bin/sh -e'; cat; } | put "$1" 755
}

software() {
  printf '[mysqld]\nlog_bin=primary\nserver_id=1\n' | put /etc/mysql/conf.d/primary.cnf
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    ca-certificates cron curl docker-registry firewalld git locales mariadb-server munge nano openssl parted podman \
    policycoreutils-python-utils postgresql python3-venv selinux-policy-default tzdata ufw vim-tiny xfsprogs
  systemctl disable --now munge
}

files() {
  hostnamectl set-hostname unnamed
  echo '127.0.0.1 unnamed' >>/etc/hosts
  useradd -m -u 2001 alice
  useradd -m -u 2900 guest
  echo Welcome | put /etc/site/motd.d/10-welcome.txt
  echo Rules | put /etc/site/motd.d/20-rules.txt
  echo Draft | put /etc/site/motd.d/30-news.draft
  echo 'rack 7' | put /etc/site/rack
  echo ACGT | gzip | put /srv/data/genome.fa.gz
  echo 'slurmd started on Monday' | put /var/log/slurm/slurmd.log
  echo 'oldstore:/data /data nfs noauto 0 0' >>/etc/fstab
  mkdir -p /etc/slurm /var/crash
  touch /var/crash/core.new
  touch -d '10 days ago' /var/crash/core.old
  echo 'sleep 1; touch /var/log/burnt-in' | program /opt/site/bin/burn-in
  echo 'touch /var/log/converted' | program /opt/site/bin/convert-catalogue
  printf '[Service]\nExecStart=sleep infinity\n[Install]\nWantedBy=multi-user.target\n' |
    put /etc/systemd/system/node-report.service
}

databases() {
  mariadb -e 'CREATE DATABASE slurm_acct_db; CREATE TABLE slurm_acct_db.jobs (id int)'
  runuser -u postgres -- psql -q -c 'CREATE ROLE tracker' -c 'CREATE ROLE analysts' -c 'CREATE DATABASE metrics' \
    -c '\c metrics' -c 'CREATE TABLE loads (value real)'
}

# The host itself answers for every server that an example names.
web_server() {
  echo '127.0.0.1 mirror.example.org git.example.org assets.example.org registry.example.org' >>/etc/hosts
  openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=example.org -addext 'subjectAltName=DNS:*.example.org' \
    -keyout /root/web.key -out /usr/local/share/ca-certificates/web.crt
  update-ca-certificates
  cat >/root/web.py <<'END'
import http.server, ssl
server = http.server.ThreadingHTTPServer(("127.0.0.1", 443), http.server.SimpleHTTPRequestHandler)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("/usr/local/share/ca-certificates/web.crt", "/root/web.key")
server.socket = tls.wrap_socket(server.socket, server_side=True)
server.serve_forever()
END
  systemd-run -q --same-dir python3 /root/web.py
}

downloads() {
  echo '{"warranty": "2031-03-31"}' | put nodes/node01.json
  echo solver | put solver-2.1/README
  tar -cz solver-2.1 | put src/solver-2.1.tar.gz
  (cd src && sha256sum solver-2.1.tar.gz >SHA256SUMS)

  git init -q /root/modulefiles
  git -C /root/modulefiles -c user.name=site -c user.email=site@example.org commit -q --allow-empty -m first
  git -C /root/modulefiles tag v1.4
  git clone -q --bare /root/modulefiles hpc/modulefiles.git
  git -C hpc/modulefiles.git update-server-info

  info=reframe_hpc-4.6.dist-info
  printf 'Metadata-Version: 2.1\nName: reframe-hpc\nVersion: 4.6\n' | put $info/METADATA
  printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' | put $info/WHEEL
  touch $info/RECORD reframe.py
  python3 -m zipfile -c reframe_hpc-4.6-py3-none-any.whl $info reframe.py
  printf '[global]\nno-index = true\nfind-links = /srv/www\n' | put /etc/pip.conf
}

repositories() {
  gpg -q --batch --passphrase '' --quick-generate-key site@example.org rsa2048 sign never
  gpg --armor --export | put keys/site.asc
  put /etc/apt/keyrings/slurm.asc <keys/site.asc
  printf 'Package: site-tools\nVersion: 1\nArchitecture: all\nFilename: none.deb\nSize: 1\n' | put slurm/Packages
  printf 'Date: %s\nSHA256:\n %s %s Packages\n' "$(date -Ru)" "$(sha256sum <slurm/Packages | cut -d' ' -f1)" \
    "$(wc -c <slurm/Packages)" | gpg --clearsign | put slurm/InRelease
  cp -r slurm tools

  gpg --detach-sign --armor /opt/rpms/site/repodata/repomd.xml
  put /opt/rpms/site/repodata/repomd.xml.key <keys/site.asc
  mkdir site
  ln -s /opt/rpms/site site/el9
  ln -s /opt/rpms/site site/sles15
  printf '[base]\nbaseurl=file:///opt/rpms/base\ngpgcheck=0\n' | put /etc/yum.repos.d/base.repo
  printf '[epel]\nbaseurl=file:///opt/rpms/epel\ngpgcheck=0\nenabled=0\n' | put /etc/yum.repos.d/epel.repo
  cp /etc/yum.repos.d/base.repo /etc/zypp/repos.d/
  rpm --install /opt/rpms/base/tool-1-*.rpm /opt/rpms/base/slurm-1-*.rpm
}

registry() {
  sed -i '/^auth:/,/path:/d; s/addr: :5000/addr: 127.0.0.1:5000/' /etc/docker/registry/config.yml
  systemctl restart docker-registry
  printf '[storage]\ndriver = "vfs"\nrunroot = "/run/containers/storage"\ngraphroot = "/var/lib/containers/storage"\n' |
    put /etc/containers/storage.conf
  printf '[[registry]]\nprefix = "registry.example.org"\nlocation = "127.0.0.1:5000"\ninsecure = true\n' |
    put /etc/containers/registries.conf.d/site.conf
  podman import -q src/solver-2.1.tar.gz seed
  curl -s --retry 20 --retry-delay 1 --retry-connrefused 127.0.0.1:5000/v2/
  podman push -q --tls-verify=false seed 127.0.0.1:5000/hpc/solver:2.1
  podman rmi -af
}

# A container shares its machine's kernel and has no disks, so nothing here reaches either.
stand_ins() {
  truncate -s 320M /srv/disk.img /srv/partition.img
  mkdir -p /dev/disk/by-id
  ln -s /srv/disk.img /dev/disk/by-id/nvme-SCRATCH
  ln -s /srv/partition.img /dev/disk/by-id/nvme-SCRATCH-part1

  mount -t tmpfs none /proc/sys/net/core
  echo 4096 >/proc/sys/net/core/somaxconn

  mkdir -p /etc/modprobe.d /etc/modules-load.d
  echo 'Module Size Used by' >/run/modules
  echo 'cat /run/modules' | program /usr/local/sbin/lsmod
  program /usr/local/sbin/modprobe <<'END'
case $* in *ib_ipoib*) echo 'ib_ipoib 1 0' >>/run/modules ;; *) exit 1 ;; esac
END

  echo GRUB_CMDLINE_LINUX_DEFAULT=quiet | put /etc/default/grub
  mkdir -p /boot/grub
  program /usr/sbin/update-grub <<'END'
for file in /etc/default/grub /etc/default/grub.d/*.cfg; do [ ! -e "$file" ] || . "$file"; done
echo "linux /boot/vmlinuz ro $GRUB_CMDLINE_LINUX $GRUB_CMDLINE_LINUX_DEFAULT" >/boot/grub/grub.cfg
END
  update-grub

  # Debian's name for the policy.
  ln -s default /etc/selinux/targeted
}

mkdir /srv/www
cd /srv/www
software
files
databases
web_server
downloads
repositories
registry
stand_ins
