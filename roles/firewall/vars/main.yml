firewall_platforms:
  Debian:
    usual: ufw
    packages: {ufw: [ufw], firewalld: [firewalld]}
    destination_sets: true
    starts_closed: false
  RedHat: &firewalld_only
    usual: firewalld
    packages: {firewalld: [firewalld]}
    # firewalld 0.9, which RHEL 8 and SLES before 15 SP6 have, takes an ipset only as a rule's source.
    destination_sets: false
    # The system's installer turns the firewall on.
    starts_closed: true
  Suse: *firewalld_only
firewall_platform: "{{ firewall_platforms[ansible_facts.os_family] }}"

firewall_slurm_conf: "{{ {'SrunPortRange': '60001-63000'} if cluster_firewall | bool else {} }}"

# The keys of slurm.conf, whose case does not matter to Slurm.
firewall_slurm: "{{ dict(cluster_plan.settings | map('lower') | zip(cluster_plan.settings.values())) }}"

firewall_submit_hosts: [head, login, workers, determined]

firewall_own_addresses: "{{ cluster_node.addresses.all | map('split', '/') | map('first') | list }}"

# The names and addresses in the shares' sources, each name also without its domain.
firewall_share_servers: >-
  {% set servers = shared_storage_entries | select('mapping') | map(attribute='source', default='') | select
                   | map('regex_replace', '/.*', '') | join(' ') | lower | regex_findall('[a-z0-9][a-z0-9_.-]*') -%}
  {{ servers + servers | map('split', '.') | map('first') | list }}
firewall_serves_share: >-
  {{ ([inventory_hostname, cluster_node.hostname] | map('lower') | list + firewall_own_addresses)
     | intersect(firewall_share_servers) | length > 0 }}

# What each kind of node lets in, as entries of firewall_ports.
firewall_needs:
  - wanted: true
    open: {port: "{{ firewall_host.ssh_ports }}", from: cluster}
  - wanted: "{{ cluster_is_controller }}"
    open: {port: "{{ firewall_slurm.slurmctldport | default(6817) }}", from: cluster}
  - wanted: "{{ cluster_is_controller and time_sync_enabled | bool }}"
    open: {port: 123/udp, from: cluster}
  # MPI and distributed training choose their own ports.
  - wanted: "{{ cluster_is_worker }}"
    open: {port: all, from: workers}
  - wanted: "{{ cluster_is_worker }}"
    open: {port: "{{ firewall_slurm.slurmdport | default(6818) }}", from: "{{ firewall_submit_hosts }}"}
  - wanted: "{{ cluster_submits }}"
    open: {port: "{{ firewall_slurm.srunportrange | default([]) }}", from: "{{ firewall_submit_hosts }}"}
  # The ports that the kernel hands out: to mpirun, and to an srun that started before there was a SrunPortRange.
  - wanted: "{{ cluster_submits }}"
    open: {port: "{{ firewall_host.ephemeral_ports }}", from: "{{ firewall_submit_hosts }}"}
  - wanted: "{{ cluster_is_accounting }}"
    open: {port: "{{ firewall_slurm.accountingstorageport | default(6819) }}", from: cluster}
  - wanted: "{{ cluster_is_storage }}"
    open: {port: 2049, from: storage_network}
  # The site has set that server up, so its ports are not known.
  - wanted: "{{ firewall_serves_share }}"
    open: {port: all, from: cluster}
  - wanted: "{{ monitoring_kind == 'prometheus' }}"
    open: {port: 9100, from: monitoring}
  - wanted: "{{ cluster_is_monitoring and monitoring_kind == 'prometheus' }}"
    open: {port: 9090, from: cluster}
  - wanted: "{{ cluster_is_monitoring and monitoring_kind == 'ganglia' }}"
    open: {port: [8649/udp, 80], from: cluster}
  # Users' browsers and clients come from outside the cluster, and tasks from within.
  - wanted: "{{ cluster_is_determined }}"
    open: {port: [8080, 8443], from: "{{ ['cluster', determined_open_to] | flatten | select | list }}"}
