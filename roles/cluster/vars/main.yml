cluster_head: "{{ groups.head | first }}"
cluster_members: "{{ (groups.head + groups.workers) | unique }}"
cluster_active: "{{ ansible_play_hosts | intersect(cluster_members) }}"
cluster_is_head: "{{ 'head' in group_names }}"
cluster_is_worker: "{{ 'workers' in group_names }}"
cluster_system: "{{ ansible_facts.distribution }} {{ ansible_facts.distribution_major_version }}"

# The head's record of each node as last seen, which stands in for a node that a run does not reach.
cluster_roster_file: /etc/slurm/hpcplay-nodes.json

# The Slurm names of the workers that are still in this run.
cluster_active_workers: >-
  {{ cluster_active | intersect(groups.workers) | map('extract', hostvars, ['cluster_node', 'hostname']) | list }}

# A yes or a no. The filter "bool" would take any other word for a no.
cluster_switch_pattern: (?i)(true|false|yes|no|on|off|1|0)$
