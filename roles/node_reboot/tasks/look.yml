# Prints the boot id, and then each cause for a reboot.
- name: See whether a reboot is due
  shell: |
    cat /proc/sys/kernel/random/boot_id
    exec 2>/dev/null
    [ ! -e /run/reboot-required ] && [ ! -e /run/reboot-needed ] || echo 'a package asks for it'
    find /boot \( -name 'vmlinu*' -o -name 'Image*' -o -name grub.cfg -o -path '*/loader/entries/*' \) \
      -newerct "@$(sed -n 's/^btime //p' /proc/stat)" | grep -q . && echo 'its kernel or the arguments have changed'
    LC_ALL=C timeout -s KILL 30 nvidia-smi -L 2>&1 | grep -q 'version mismatch' && echo 'its GPU driver has changed'
    exit 0
  register: node_reboot_signs
  check_mode: false
  changed_when: false
