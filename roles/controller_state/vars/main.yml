# Prints the controllers that a host's slurm.conf names, and then its state folder if that holds any state.
controller_state_probe: |
  setting() { sed -n "s/^$1=\([^(]*\).*/\1/p" /etc/slurm/slurm.conf 2>/dev/null; }
  setting SlurmctldHost
  folder=$(setting StateSaveLocation | head -n 1)
  # A hand-written file may have includes and comments. The adoption has read it in full.
  if [ -e /etc/slurm/slurm.conf ] && ! grep -q '^# Written by hpcplay' /etc/slurm/slurm.conf; then
    kept={{ cluster_kept.slurm_state_dir | default('') | quote }}
    folder=${kept:-$folder}
  fi
  answer=$(LC_ALL=C timeout -s KILL 10 stat -- "$folder/clustername" 2>&1)
  case $?:$answer in
    0:*) echo "$folder" ;;
    1:*'No such file or directory' | 1:*'Not a directory' | 1:*'Permission denied') ;;
    *) echo "The controller's state in $folder does not answer. Bring its file server back, and run again." >&2; exit 1 ;;
  esac

# What the head's present slurm.conf says. All are empty on a new head, the folder also if it holds no state.
controller_state_old_dir: "{{ controller_state_found.stdout_lines | select('match', '/') | first | default('') }}"
controller_state_old_heads: "{{ controller_state_found.stdout_lines | reject('match', '/') | list }}"
controller_state_old_primary: "{{ controller_state_old_heads | first | default('') }}"

# It was no controller so far, and does not see the state that it is to use.
controller_state_head_is_new: >-
  {{ cluster_plan.hostnames[cluster_head] not in controller_state_old_heads
     and controller_state_old_dir != cluster_plan.state_dir }}

# The shares with the state that this host is about to lose, as words.
controller_state_dropped: >-
  {% for share in shared_storage_node.retired | default([])
       if (controller_state_old_dir ~ '/').startswith(share.path ~ '/') -%}
  {{ share.path }}{{ '' if loop.last else ', ' }}
  {%- endfor %}

# Where the state is, until it has moved.
controller_state_dir: "{{ controller_state_old_dir or cluster_plan.state_dir }}"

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
