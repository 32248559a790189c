# Whether to switch on the repositories that Slurm and the other software come from: EPEL, CRB and OpenHPC, or the
# modules of SLES. If false, the node's own repositories must hold it all. It may differ between nodes.
# By default true, unless mirror_packages replaces the node's repositories.
repositories_enabled: "{{ not mirrors_replaces }}"

# The packages that add EPEL and OpenHPC, each as a name, a URL or a path on the node. If empty, the projects' own.
repositories_epel_package: ""
repositories_openhpc_package: ""
