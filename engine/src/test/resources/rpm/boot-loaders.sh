#!/bin/sh
# Stand-ins for the boot loaders' tools, which a container cannot have.
set -e
mkdir -p /boot/grub2 /boot/loader/entries

cat >/usr/sbin/grub2-mkconfig <<'END'
#!/bin/sh -e
[ "$1" = -o ]
. /etc/default/grub
printf '### BEGIN /etc/grub.d/10_linux ###\n\tlinuxefi /boot/vmlinuz %s %s\n### END /etc/grub.d/10_linux ###\n' \
  "$GRUB_CMDLINE_LINUX" "$GRUB_CMDLINE_LINUX_DEFAULT" >"$2"
END

# As grubby does, it shows root= apart, and takes out every value of a name that it is to add.
cat >/usr/sbin/grubby <<'END'
#!/bin/sh -e
for option; do
  case $option in
    --args=*) add=${option#*=} ;;
    --remove-args=*) remove=${option#*=} ;;
    --info=ALL) exec sed -n 's/^options root=\([^ ]*\) \(.*\)/args="\2"\nroot="\1"/p' /boot/loader/entries/*.conf ;;
    --update-kernel=ALL) ;;
    *) exit 1 ;;
  esac
done
for word in $add; do remove="$remove ${word%%=*}"; done
for entry in /boot/loader/entries/*.conf; do
  line=options
  for word in $(sed -n 's/^options //p' "$entry"); do
    case " $remove " in *" $word "* | *" ${word%%=*} "*) ;; *) line="$line $word" ;; esac
  done
  sed -i "s|^options .*|$line${add:+ $add}|" "$entry"
done
END
chmod +x /usr/sbin/grub2-mkconfig /usr/sbin/grubby

arguments='console=tty0 quiet console=ttyS0,115200 swapaccount=0'
printf '# YaST\nGRUB_CMDLINE_LINUX_DEFAULT="%s"\nGRUB_CMDLINE_LINUX=""\n' "$arguments" >/etc/default/grub
grub2-mkconfig -o /boot/grub2/grub.cfg
for kernel in 5.14.0-1 5.14.0-2; do
  printf 'title %s\nlinux /vmlinuz-%s\noptions root=/dev/vda1 %s\n' $kernel $kernel "$arguments" \
    >/boot/loader/entries/$kernel.conf
done
