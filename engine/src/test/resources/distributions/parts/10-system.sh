# The system's name, its cgroups, capabilities, SELinux and boot loader.

case $id in
  rhel) like=fedora ;;
  rocky | almalinux) like='rhel centos fedora' ;;
  sles) like=suse ;;
  ubuntu) like=debian ;;
  *) like= ;;
esac
case $version in 22.04) codename=jammy ;; 24.04) codename=noble ;; *) codename= ;; esac
rm -f /etc/os-release /etc/debian_version
printf 'ID="%s"\nID_LIKE="%s"\nVERSION_ID="%s"\nVERSION_CODENAME=%s\n' "$id" "$like" "$version" "$codename" |
  put /etc/os-release

stand_in systemd-detect-virt <<'END'
case $* in *-q*) ;; *) echo none ;; esac
exit 1
END

# Rocky poses as a machine on which something has mounted a v1 hierarchy beside v2.
case $id-$version in
  *-8.* | sles-15.[0-5])
    for controller in cpuset memory devices freezer; do
      echo "cgroup /sys/fs/cgroup/$controller cgroup rw,nosuid,nodev,noexec,relatime,$controller 0 0"
    done | put /etc/posed/cgroup-mounts
    [ $family != suse ] || echo 'cgroup2 /sys/fs/cgroup/unified cgroup2 rw,nosuid,nodev 0 0' >>/etc/posed/cgroup-mounts
    echo 1:memory:/ | put /etc/posed/cgroup ;;
  *)
    echo 'cgroup2 /sys/fs/cgroup cgroup2 rw,nosuid,nodev,noexec,relatime 0 0' | put /etc/posed/cgroup-mounts
    { [ "$id" != rocky ] || echo 1:net_cls:/; echo 0::/; } | put /etc/posed/cgroup ;;
esac
stand_in grep <<'END'
case $* in
  ' /sys/fs/cgroup /proc/mounts') exec /bin/cat /etc/posed/cgroup-mounts ;;
  '^CapBnd /proc/self/status') printf 'CapBnd:\t000001ffffffffff\n' ;;
  *) exec /bin/grep "$@" ;;
esac
END
stand_in cat <<'END'
case $* in
  /proc/self/cgroup) exec /bin/cat /etc/posed/cgroup ;;
  /sys/fs/cgroup/cgroup.controllers) echo cpuset cpu io memory pids ;;
  *) exec /bin/cat "$@" ;;
esac
END

# The fact sees SELinux, while the container's own tools do not.
if ! mountpoint -q /sys/fs; then
  mkdir -p /run/posed-fs/cgroup /run/posed-fs/selinux
  mount --rbind /sys/fs/cgroup /run/posed-fs/cgroup
  mount --rbind /run/posed-fs /sys/fs
fi
rm -f /sys/fs/selinux/enforce
if [ $family = redhat ]; then
  echo 1 >/sys/fs/selinux/enforce
  printf 'SELINUX=enforcing\nSELINUXTYPE=targeted\n' | put /etc/selinux/config
  echo '/.* system_u:object_r:default_t:s0' | put /etc/selinux/targeted/contexts/files/file_contexts
  echo 'exit 0' | stand_in chcon
  stand_in stat <<'END'
for word; do
  shift
  case $word in *%C*) word=${word%%%C*}system_u:object_r:etc_t:s0${word#*%C} ;; esac
  set -- "$@" "$word"
done
exec /usr/bin/stat "$@"
END
fi

printf 'GRUB_CMDLINE_LINUX_DEFAULT="quiet"\nGRUB_CMDLINE_LINUX=""\n' | put /etc/default/grub
case $family in
  debian)
    echo 'linux /boot/vmlinuz root=/dev/sda2 quiet' | put /boot/grub/grub.cfg
    echo 'exit 1' | stand_in update-grub ;;
  suse)
    echo 'linux /boot/vmlinuz root=/dev/sda2 quiet' | put /boot/grub2/grub.cfg
    echo 'exit 1' | stand_in grub2-mkconfig ;;
  redhat)
    stand_in grubby <<'END' ;;
[ "$1" = --info=ALL ] && printf 'index=0\nkernel="/boot/vmlinuz"\nargs="ro quiet"\nroot="/dev/sda2"\n'
END
esac
