- name: Set kernel arguments for jobs, from the next boot
  grub:
    args: [transparent_hugepage=madvise, numa_balancing=disable]

- name: Show the kernel's messages while it boots
  grub:
    args: [quiet]
    state: absent
