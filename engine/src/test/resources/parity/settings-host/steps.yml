packages: [tzdata, locales]
prepare: |
  sh /srv/shared/settings-host/stand-ins.sh
  mkdir -p /etc/sysconfig
  printf 'NETWORKING=yes\nHOSTNAME=old\n' >/etc/sysconfig/network
restored: |
  timedatectl | grep -E 'zone|local TZ'; uname -n; locale -a; ls /var/lib/stand-in
  cd /var/lib/stand-in; sort modules; cat selinux arguments
  cd /etc; grep -r . adjtime hostname sysconfig locale.gen modprobe.d modules-load.d selinux/config | sort
steps:
  - name: a time zone
    task: {community.general.timezone: {name: Asia/Tokyo}}
    state: &zone timedatectl | grep -E 'zone|local TZ'; readlink /etc/localtime
  - name: a zone that does not exist
    task: {timezone: {name: Mars/Olympus}}
    state: *zone
  - name: a region for a zone
    task: {timezone: {name: Europe}}
  - name: neither zone nor clock
    task: {timezone: {}}
  - name: a zone and the hardware clock
    task: {timezone: {name: Etc/GMT+5, hwclock: local}}
    state: *zone
  - name: the hardware clock alone
    task: {timezone: {rtc: UTC}}
    state: *zone
  - name: systemd stops answering
    task: {copy: {dest: "{{ item }}", content: "UTC\n"}, loop: [/var/lib/stand-in/no-systemd, /etc/timezone]}
  - name: a zone and the clock without systemd
    task: {timezone: {name: Asia/Kolkata, hwclock: local}}
    state: readlink /etc/localtime; tail -n 1 /etc/adjtime

  - name: a module
    task: {community.general.modprobe: {name: ib-uverbs}}
    fields: &module [name, params, state]
    state: &modules sort /var/lib/stand-in/modules; cd /etc; grep -r . modprobe.d modules-load.d | sort
  - name: a module that is built in
    task: {modprobe: {name: ext4}}
    state: *modules
  - name: a module that does not exist
    task: {modprobe: {name: nvidia}}
    fields: [name, rc, msg | trim, stderr | trim]
  - name: a module that is switched off
    task: {modprobe: {name: usb-storage}}
    state: *modules
    foreseen: false # Only the attempt shows it.
  - name: parameters with a space
    task: {modprobe: {name: dummy, params: 'numdummies=2 label="a $b"'}}
    fields: *module
    state: *modules
  - name: loading at boot
    task: {modprobe: {name: dummy, params: numdummies=2 debug=1, persistent: present}}
    state: *modules
  - name: other parameters at boot
    task: {modprobe: {name: dummy, params: numdummies=4, persistent: present}}
    state: *modules
  - name: lines in other files
    task: {modprobe: {name: bonding, params: miimon=100, persistent: present}}
    state: *modules
  - name: unloading for good
    task: {modprobe: {name: dummy, state: absent, persistent: absent}}
    fields: *module
    state: *modules
  - name: loading at boot again
    task: {modprobe: {name: dummy, params: numdummies=1, persistent: present}}
    state: *modules
  - name: unloading
    task: {modprobe: {name: nouveau, state: absent}}
    state: *modules
  - name: a module in use
    task: {modprobe: {name: busy, state: absent}}
    fields: [msg | trim]
    foreseen: false # Only the attempt shows it.

  - name: two locales
    task: {community.general.locale_gen: {name: [de_CH, en_GB.ISO-8859-15]}}
    fields: &locale [name, mechanism]
    state: &locales locale -a; grep -E '^[^#]|de_CH' /etc/locale.gen
  - name: a locale by glibc's name for it
    task: {locale_gen: {name: en_GB.iso885915}}
    fields: *locale
    state: *locales
  - name: a locale that is built in
    task: {locale_gen: {name: C.UTF-8}}
    state: *locales
  - name: a locale that does not exist
    task: {locale_gen: {name: xx_XX.UTF-8}}
    state: *locales
  - name: removal of a locale
    task: {locale_gen: {name: de_CH, state: absent}}
    fields: *locale
    state: *locales

  - name: a host name
    task: {hostname: {name: gpu07}}
    fields: &name
      - name
      - ansible_facts.ansible_hostname
      - ansible_facts.ansible_nodename
      - ansible_facts.ansible_fqdn
      - ansible_facts.ansible_domain
    state: &names uname -n; cat /etc/hostname /etc/sysconfig/network
  - name: a full host name
    task: {hostname: {name: gpu08.cluster.example, use: systemd}}
    fields: *name
    state: *names
  - name: the facts follow
    task: {debug: {msg: "{{ ansible_hostname }} {{ ansible_facts.nodename }} {{ ansible_domain }}"}}
    fields: [msg]
  - name: a host name that is too long
    task: {hostname: {name: "{{ 'x' * 65 }}"}}
    state: *names
  - name: a host name in RedHat's old file
    task: {hostname: {name: gpu09, use: redhat}}
    fields: *name
    state: *names

  - name: SELinux as it is
    task: {ansible.posix.selinux: {state: enforcing, policy: targeted}}
    fields: &mode [state, policy, configfile, reboot_required]
    state: &selinux cd /var/lib/stand-in; cat selinux arguments /etc/selinux/config
  - name: permissive
    task: {selinux: {state: permissive, policy: targeted}}
    fields: *mode
    state: *selinux
  - name: no policy
    task: {selinux: {state: enforcing}}
    state: *selinux
  - name: a policy that is not installed
    task: {selinux: {state: enforcing, policy: strict}}
    state: *selinux
  - name: no configuration
    task: {selinux: {state: disabled, conf: /etc/selinux/none}}
  - name: another policy
    task: {selinux: {state: enforcing, policy: mls}}
    fields: *mode
    state: *selinux
  - name: disabled, also in the kernel's arguments
    task: {selinux: {state: disabled, update_kernel_param: true}}
    fields: *mode
    state: *selinux
  - name: a boot without SELinux
    task: {copy: {dest: /var/lib/stand-in/selinux, content: "Disabled\n"}}
  - name: disabled after the boot
    task: {selinux: {state: disabled}}
    fields: *mode
    state: *selinux
  - name: enabled again
    task: {selinux: {state: enforcing, policy: targeted, update_kernel_param: true}}
    fields: *mode
    state: *selinux
