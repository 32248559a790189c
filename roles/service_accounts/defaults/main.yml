# The ids of the accounts "slurm" and "munge" on every node. An account that has other ids is given these.
# By default an adopted cluster keeps its own.
slurm_uid: "{{ cluster_kept.slurm_uid | default(64030) }}"
slurm_gid: "{{ cluster_kept.slurm_gid | default(64030) }}"

# munge's ids. If both are empty, each node keeps the ids that munge's package chose.
munge_uid: "{{ cluster_kept.munge_uid | default(64031) }}"
munge_gid: "{{ cluster_kept.munge_gid | default(64031) }}"
