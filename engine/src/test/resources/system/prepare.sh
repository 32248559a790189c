#!/bin/sh
# Prepares a lab host for SystemModulesIT.
set -e

# A container has no boot loader. This stand-in reads the settings as grub-mkconfig does.
mkdir -p /boot/grub
cat >/usr/sbin/update-grub <<'END'
#!/bin/sh -e
if rm /opt/fail-grub 2>/dev/null; then exit 1; fi
for file in /etc/default/grub /etc/default/grub.d/*.cfg; do
  if [ -e "$file" ]; then . "$file"; fi
done
printf '### BEGIN /etc/grub.d/10_linux ###\n\tlinux\t/boot/vmlinuz ro %s %s\n### END /etc/grub.d/10_linux ###\n' \
  "$GRUB_CMDLINE_LINUX" "$GRUB_CMDLINE_LINUX_DEFAULT" >/boot/grub/grub.cfg
END
chmod +x /usr/sbin/update-grub
cat >/etc/default/grub <<'END'
GRUB_CMDLINE_LINUX='console=tty0 console=ttyS0 dyndbg="file quiet +p"'
GRUB_CMDLINE_LINUX_DEFAULT='quiet swapaccount=0'
END
update-grub

printf '#!/bin/sh\nexit 0\n' >/usr/sbin/site-policy
chmod +x /usr/sbin/site-policy
ln -s site-policy /usr/sbin/policy-rc.d

printf '[Service]\nType=oneshot\nExecStart=/bin/sh -c "echo no licence server; sleep 0.2; exit 1"\n' \
  >/etc/systemd/system/broken.service

package() {
  mkdir -p "/tmp/$1/DEBIAN"
  printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: test\n' "$1" >"/tmp/$1/DEBIAN/control"
  cat >"/tmp/$1/DEBIAN/postinst"
  chmod +x "/tmp/$1/DEBIAN/postinst"
  dpkg-deb --build "/tmp/$1" "/opt/$1.deb"
}
echo '#!/bin/sh' | package plain

# On request, this one kills its own install: dpkg, apt-get, and the shell that ran apt-get.
package fragile <<'END'
#!/bin/sh
rm /opt/kill-install 2>/dev/null || exit 0
apt=$(ps -o ppid= -p $PPID)
kill -KILL $(ps -o ppid= -p $apt) $apt $PPID
END
