- name: Let many nodes connect to the controller at once
  sysctl:
    name: net.core.somaxconn
    value: "8192"
    sysctl_file: /etc/sysctl.d/90-cluster.conf
