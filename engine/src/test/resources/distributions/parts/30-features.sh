# sshd's PAM rules, SELinux's booleans, the kernel's release, and on the worker an NVIDIA card and an InfiniBand adapter.

case $family in
  redhat)
    kernel=5.14.0-427.el.x86_64
    # The container's own rules stay within reach, so that logins keep working.
    printf '@include common-%s\n' auth account password | put /etc/pam.d/password-auth
    printf 'session required pam_unix.so\n-session optional pam_systemd.so\n' >>/etc/pam.d/password-auth
    printf '%s include password-auth\n' auth account password session | put /etc/pam.d/sshd
    groupadd --system wheel
    echo 'echo "$1 --> off"' | stand_in getsebool
    mkdir -p /var/lib/selinux/targeted/active ;;
  suse)
    kernel=5.14.21-150500.53-default
    mkdir -p /etc/sysconfig
    for kind in auth account password session; do echo "$kind include common-$kind"; done | put /etc/pam.d/sshd ;;
  debian) kernel=5.15.0-91-generic ;;
esac
stand_in uname <<END
/bin/uname "\$@" | sed 's/$(/bin/uname -r)/$kernel/'
END

if [ "$host" = node ] && ! mountpoint -q /sys/bus; then
  mount -t tmpfs stand-in /sys/bus
  printf 'DRIVER=nouveau\nPCI_CLASS=30200\nPCI_ID=10DE:20B0\n' | put /sys/bus/pci/devices/0000:01:00.0/uevent
  echo 0x020700 | put /sys/bus/pci/devices/0000:02:00.0/class
fi
