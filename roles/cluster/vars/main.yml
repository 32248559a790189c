cluster_head: "{{ groups.head | first }}"
cluster_groups_used: [head, workers, login, storage, accounting, monitoring, determined]

# The inventory's groups, less the hosts that remove-node.yml is taking out.
cluster_inventory: >-
  {{ dict(groups | zip(groups.values() | map('reject', 'in', cluster_leaving) | map('list')))
     if cluster_leaving is defined else groups }}
cluster_members: >-
  {{ cluster_groups_used | select('in', groups) | map('extract', cluster_inventory) | flatten | unique | list }}
cluster_slurm_hosts: >-
  {{ ['head', 'workers', 'login', 'accounting', 'determined'] | select('in', groups) | map('extract', cluster_inventory)
     | flatten | unique | list }}
cluster_active: "{{ ansible_play_hosts | intersect(cluster_members) }}"
cluster_has_backup: "{{ groups.head | length > 1 }}"
cluster_has_accounting: "{{ groups.accounting | default([]) | length > 0 }}"
cluster_has_determined: "{{ groups.determined | default([]) | length > 0 }}"

# The head is the primary controller.
cluster_is_head: "{{ inventory_hostname == cluster_head }}"
cluster_is_controller: "{{ 'head' in group_names }}"
cluster_is_worker: "{{ 'workers' in group_names }}"
cluster_is_login: "{{ 'login' in group_names }}"
cluster_is_storage: "{{ 'storage' in group_names }}"
cluster_is_accounting: "{{ 'accounting' in group_names }}"
cluster_is_monitoring: "{{ 'monitoring' in group_names }}"
cluster_is_determined: "{{ 'determined' in group_names }}"
cluster_runs_jobs: "{{ cluster_is_worker and cluster_node.hostname not in cluster_plan.kept_out }}"
cluster_submits: "{{ cluster_is_controller or cluster_is_worker or cluster_is_login or cluster_is_determined }}"
cluster_uses_slurm: "{{ cluster_submits or cluster_is_accounting }}"

# Its exit status tells only that one of the controllers is up.
cluster_controller_probe: scontrol ping | grep -q '({{ 'primary' if cluster_is_head else 'backup' }}) at .* is UP'

cluster_system: "{{ ansible_facts.distribution }} {{ ansible_facts.distribution_major_version }}"
cluster_has_selinux: "{{ ansible_facts.selinux.status == 'enabled' and ansible_facts.os_family != 'Debian' }}"

# The head's record of each node as last seen, which stands in for a node that a run does not reach.
cluster_roster_file: /etc/slurm/hpcplay-nodes.json

# Where each node of an adopted cluster keeps the values that stand in for some defaults.
cluster_kept_file: /etc/slurm/hpcplay-adopted.json

# The Slurm names of the workers that are still in this run.
cluster_active_workers: >-
  {{ cluster_active | intersect(groups.workers) | map('extract', hostvars, ['cluster_node', 'hostname']) | list }}

# The variables that must be true or false.
cluster_switches:
  - cluster_firewall
  - cluster_reboot
  - nvidia_driver
  - nvidia_container_toolkit
  - nvidia_enable_components
  - slurm_restrict_ssh
  - slurm_allow_job_loss
  - slurm_allow_other_version
  - slurm_start_without_state
  - slurm_adopt_discard
  - shared_storage_keep_both
  - shared_storage_local_home
  - repositories_enabled
  - time_sync_enabled
  - slurm_accounting_enforce
  - cluster_mpi
  - lmod_enabled
  - job_tmp_enabled
  - job_hooks_called_by_site
  - health_check_enabled
  - log_rotation_enabled
  - determined_allow_unsupported
  - determined_local_database
  - mirror_keep_sources

# A yes or a no. The filter "bool" would take any other word for a no.
cluster_switch_pattern: (?i)(true|false|yes|no|on|off|1|0)$
