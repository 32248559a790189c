existing_cluster_package_query: "{{ slurm_install_arguments }}; {{ slurm_install_tool.installed }}"

# The head's own findings.
existing_cluster_head: "{{ hostvars[cluster_head].existing_cluster_here | default(existing_cluster_outside) }}"

# The workers that belong to a cluster already, those with jobs first.
existing_cluster_workers: >-
  {% set workers = cluster_active | intersect(groups.workers) | map('extract', hostvars)
                   | selectattr('existing_cluster_here.configured') | list -%}
  {{ (workers | selectattr('existing_cluster_here.jobs') | list + workers | rejectattr('existing_cluster_here.jobs') | list)
     | map(attribute='inventory_hostname') | list }}
