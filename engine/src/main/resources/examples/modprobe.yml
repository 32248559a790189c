- name: Load IP over InfiniBand, now and at each boot
  modprobe:
    name: ib_ipoib
    params: recv_queue_size=512
    persistent: present
