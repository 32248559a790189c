- hosts: all
  become: true
  gather_facts: false
  tasks:
    - grub: {args: [swapaccount=1, console=hvc0]}
    - grub: {args: [quiet, console=tty0], state: absent}
    - grub: {args: [swapaccount=1]}
