# What the head's present slurm.conf says. Both are empty on a new head, the folder also if it holds no state.
controller_state_old_dir: "{{ controller_state_found.stdout_lines | select('match', '/') | first | default('') }}"
controller_state_old_primary: "{{ controller_state_found.stdout_lines | reject('match', '/') | first | default('') }}"

controller_state_moves: "{{ controller_state_old_dir not in ['', cluster_plan.state_dir] }}"

controller_state_backup: "{{ groups.head | last }}"

# What a mount's source would call the primary.
controller_state_primary_names: >-
  {{ [cluster_head, cluster_plan.head_address, cluster_plan.storage_addresses[cluster_head]]
     + cluster_plan.names_by_address[cluster_plan.head_address] }}

# The shares that would be lost with the primary, as words.
controller_state_fragile: >-
  {% for share in cluster_shares
       if (share.source.split(':')[0] in controller_state_primary_names if share.source is defined
           else cluster_head in groups.storage | default([])) -%}
  {{ share.path | default(share) }}{{ '' if loop.last else ', ' }}
  {%- endfor %}

# File systems that only one machine can have.
controller_state_local_types: [btrfs, ext2, ext3, ext4, f2fs, overlay, ramfs, tmpfs, xfs, zfs]
