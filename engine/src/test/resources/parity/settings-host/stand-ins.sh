#!/bin/sh
# A container shares its machine's kernel and clock, so these stand in for the programs that would change them.
set -e

refuse() {
  echo "not in a container of its own: $1" >&2
  exit 1
}
[ "$(readlink /proc/self/ns/uts)" != 'uts:[4026531838]' ] || refuse 'the host name is shared'
case $(uname -n) in node0[12]) ;; *) refuse 'the host name is not from the lab' ;; esac
capabilities=0x$(sed -n 's/^CapBnd:[[:space:]]*//p' /proc/1/status)
[ $((capabilities >> 25 & 1)) = 0 ] || refuse 'it may set the clock'
[ $((capabilities >> 16 & 1)) = 0 ] || refuse 'it may load kernel modules'

state=/var/lib/stand-in
mkdir -p $state /etc/modprobe.d /etc/modules-load.d "/lib/modules/$(uname -r)" /usr/lib/python3/dist-packages \
  /etc/selinux/targeted/policy /etc/selinux/mls/policy
program() {
  { printf '#!/bin/sh\ncd %s\n' $state; cat; } >"/usr/local/sbin/$1"
  chmod +x "/usr/local/sbin/$1"
}

# The zone is the real program's business, and the hardware clock is not.
echo no >$state/local-rtc
program timedatectl <<'END'
[ ! -e no-systemd ] || exit 1
case ${1:-status} in
  set-local-rtc) echo "$2" >local-rtc ;;
  status) /usr/bin/timedatectl | sed "s/\(RTC in local TZ:\).*/\1 $(cat local-rtc)/" ;;
  *) exec /usr/bin/timedatectl "$@" ;;
esac
END
printf '0.0 0 0.0\n0\nUTC\n' >/etc/adjtime
program hwclock <<'END'
case $* in
  '--systohc --utc') sed -i '3s/.*/UTC/' /etc/adjtime ;;
  '--systohc --localtime') sed -i '3s/.*/LOCAL/' /etc/adjtime ;;
  *) exit 1 ;;
esac
END

printf 'nouveau 1 0\nbusy 1 0\n' >$state/modules
echo kernel/fs/ext4/ext4.ko >"/lib/modules/$(uname -r)/modules.builtin"
program lsmod <<'END'
echo 'Module Size Used by'
cat modules
END
program modprobe <<'END'
name='' parameters='' remove='' dry=''
for word; do
  case $word in
    -n) dry=yes ;;
    -r) remove=yes ;;
    --first-time) ;;
    *) if [ -z "$name" ]; then name=$(echo "$word" | tr - _); else parameters="$parameters <$word>"; fi ;;
  esac
done
case $remove$name in
  usb_storage) exit 0 ;; # as with 'install usb-storage /bin/true'
  yesbusy) echo 'modprobe: FATAL: Module busy is in use.' >&2; exit 1 ;;
  *dummy | *ib_uverbs | *nouveau | *bonding) ;;
  *) echo "modprobe: FATAL: Module $name not found in directory /lib/modules" >&2; exit 1 ;;
esac
[ -z "$dry" ] || exit 0
sed -i "/^$name /d" modules
[ -n "$remove" ] || echo "$name 1 0$parameters" >>modules
END
echo 'options bonding miimon=50' >/etc/modprobe.d/site.conf
echo bonding >/etc/modules-load.d/site.conf

echo Enforcing >$state/selinux
printf '# SELINUX= is one of three\nSELINUX=enforcing\nSELINUXTYPE=targeted\n' >/etc/selinux/config
program getenforce <<'END'
cat selinux
END
program setenforce <<'END'
if [ "$1" = 1 ]; then echo Enforcing; else echo Permissive; fi >selinux
END
echo quiet >$state/arguments
program grubby <<'END'
case $* in
  --info=ALL) echo "args=\"$(cat arguments)\"" ;;
  *--args[\ =]selinux=0) echo quiet selinux=0 >arguments ;;
  *--remove-args[\ =]selinux*) echo quiet >arguments ;;
  *) exit 1 ;;
esac
END

# Ansible asks the kernel from Python, which is led to the same state.
cd /usr/lib/python3/dist-packages
cat >selinux.py <<'END'
import re, subprocess
def mode(): return open('/var/lib/stand-in/selinux').read().strip()
def is_selinux_enabled(): return mode() != 'Disabled'
def security_getenforce(): return mode() == 'Enforcing'
def security_setenforce(value): subprocess.check_call(['/usr/local/sbin/setenforce', str(value)])
def selinux_getpolicytype(): return 0, re.search('^SELINUXTYPE=(.*)', open('/etc/selinux/config').read(), re.M)[1]
END
echo 'import stand_in_modules' >stand-in.pth
cat >stand_in_modules.py <<'END'
import builtins
real = builtins.open
def redirected(file, *more, **named):
    return real('/var/lib/stand-in/modules' if file == '/proc/modules' else file, *more, **named)
builtins.open = redirected
END
