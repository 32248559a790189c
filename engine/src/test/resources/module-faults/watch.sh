#!/bin/sh
# From now on, /run/started gets the arguments of every program that a login starts. Only root can then use sudo.
set -e
apt-get -qq update
apt-get -qqy --no-install-recommends install strace >/dev/null
mkdir -p /etc/systemd/system/ssh.service.d
cat >/etc/systemd/system/ssh.service.d/watch.conf <<'END'
[Service]
Type=simple
ExecStart=
ExecStart=strace -f --seccomp-bpf -qq -e trace=execve -e signal=none -s 100000 -o /run/started /usr/sbin/sshd -D
END
systemctl daemon-reload
systemctl restart ssh
until ss -Hltnp 'sport = :22' | grep -q sshd && [ -s /run/started ]; do sleep 0.1; done
