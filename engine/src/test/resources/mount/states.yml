# The states of the module, on real mounts. Each step says whether it changes anything, and what findmnt then shows.
- hosts: all
  gather_facts: false
  become: true
  vars:
    scratch: {path: "/mnt/new/a b", src: scratch, fstype: tmpfs}
    bound: {path: /mnt/bound, fstype: none, opts: bind}
    steps:
      - {args: "{{ scratch | combine({'state': 'mounted', 'opts': 'size=1m'}) }}", changed: true, shows: size=1024k}
      - {args: "{{ scratch | combine({'state': 'mounted', 'opts': 'size=1m'}) }}", changed: false, shows: size=1024k}
      - {args: "{{ scratch | combine({'state': 'mounted', 'opts': 'size=2m'}) }}", changed: true, shows: size=2048k}
      - {args: {path: "/mnt/new/a b", state: remounted, opts: size=3m}, changed: true, shows: size=3072k}
      - {args: {path: "/mnt/new/a b", state: unmounted}, changed: true, shows: ^$}
      - {args: {path: "/mnt/new/a b", state: unmounted}, changed: false, shows: ^$}
      - {args: {path: "/mnt/new/a b", state: remounted}, changed: true, shows: size=2048k}
      - {args: {path: "/mnt/new/a b", state: absent}, changed: true, shows: ^$}
      - {args: {path: "/mnt/new/a b", state: absent}, changed: false, shows: ^$}
      - {args: "{{ bound | combine({'state': 'ephemeral', 'src': '/etc/apt'}) }}", changed: true, shows: /etc/apt}
      - {args: "{{ bound | combine({'state': 'ephemeral', 'src': '/etc/apt'}) }}", changed: true, shows: /etc/apt}
      - {args: {path: /mnt/bound, state: absent}, changed: false, shows: /etc/apt}
      - {args: "{{ bound | combine({'state': 'mounted', 'src': '/etc/apt'}) }}", changed: true, shows: /etc/apt}
      - {args: "{{ bound | combine({'state': 'mounted', 'src': '/etc/pam.d'}) }}", changed: true, shows: /etc/pam.d}
      - {args: {path: /mnt/bound, state: absent_from_fstab}, changed: true, shows: /etc/pam.d}
      - {args: {path: /mnt/bound, state: unmounted}, changed: true, shows: ^$}
  tasks:
    - include_tasks: step.yml
      loop: "{{ steps }}"
      loop_control: {label: "{{ item.args.state }}"}
