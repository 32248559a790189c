monitoring_enabled: "{{ groups.monitoring | default([]) | length > 0 }}"
monitoring_kind: "{{ cluster_monitoring | string | lower }}"

# The agent runs on every node, and the server on the monitoring hosts.
monitoring_platforms:
  Debian:
    prometheus:
      agent: {packages: [prometheus-node-exporter], unit: prometheus-node-exporter}
      server: {packages: [prometheus], unit: prometheus}
      agent_arguments: /etc/default/prometheus-node-exporter
      server_arguments: /etc/default/prometheus
      config: /etc/prometheus/prometheus.yml
      pages: /etc/prometheus/pages
    ganglia:
      agent: {packages: [ganglia-monitor], unit: ganglia-monitor}
      server: {packages: [gmetad, ganglia-webfrontend, apache2, libapache2-mod-php], unit: gmetad}
      agent_config: /etc/ganglia/gmond.conf
      modules: /usr/lib/{{ ansible_facts.machine | replace('ppc', 'powerpc') }}-linux-gnu/ganglia
      server_config: /etc/ganglia/gmetad.conf
      web: {unit: apache2, config: /etc/ganglia-webfrontend/conf.php, root: /usr/share/ganglia-webfrontend}
  RedHat:
    prometheus:
      agent:
        packages: ["{{ 'golang-github-prometheus-' if ansible_facts.distribution_major_version == '8' else '' }}node-exporter"]
        unit: prometheus-node-exporter
      server: {packages: [golang-github-prometheus], unit: prometheus}
      agent_arguments: /etc/default/prometheus-node-exporter
      server_arguments: /etc/default/prometheus
      config: /etc/prometheus/prometheus.yml
      pages: /etc/prometheus/pages
  Suse:
    prometheus:
      agent: {packages: [golang-github-prometheus-node_exporter], unit: prometheus-node_exporter}
      server: {packages: [golang-github-prometheus-prometheus], unit: prometheus}
      agent_arguments: /etc/sysconfig/prometheus-node_exporter
      server_arguments: /etc/sysconfig/prometheus
      config: /etc/prometheus/prometheus.yml
      pages: /etc/prometheus/pages
monitoring_ganglia_systems: [Debian 12]
monitoring_platform: "{{ monitoring_platforms[ansible_facts.os_family][monitoring_kind] }}"

monitoring_unit_files: >-
  {{ monitoring_files
     + [{'src': 'unit.conf.j2', 'dest': '/etc/systemd/system/' ~ monitoring_unit ~ '.service.d/hpcplay.conf'}] }}
monitoring_own_address: "{{ cluster_plan.addresses[inventory_hostname] }}"
monitoring_server_address: "{{ '127.0.0.1' if monitoring_address == '0.0.0.0' else monitoring_address }}"

# Commands that print the name of each node that has just been heard from, one to a line.
monitoring_queries:
  prometheus: >-
    promtool query instant http://{{ monitoring_server_address }}:9090
    'up{job="node"} == 1 and time() - timestamp(up) < 30' | sed -n 's/.*instance="\([^"]*\)".*/\1/p'
  ganglia: >-
    timeout 10 bash -c 'cat </dev/tcp/127.0.0.1/8651' |
    sed -n 's/^<HOST NAME="\([^".]*\).*/\1/; T metric; h; :metric /^<METRIC NAME="load_one".* TN="[1-5]\?[0-9]"/ { g; p; }'
monitoring_paths:
  prometheus: It must reach this node on TCP port 9100
  ganglia: This node must reach it on UDP port 8649
