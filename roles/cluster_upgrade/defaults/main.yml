# Whether upgrade.yml moves Slurm, and whether the other packages.
upgrade_slurm: true
upgrade_system: true

# The release or version to move to, in quotes: "23.11". If empty, the one that the repositories prefer.
upgrade_slurm_version: ""

# A worker is drained before, and rebooted after, an update of a package whose name this regular expression finds.
upgrade_drain_for: ^(linux-(image|modules)|kernel)|nvidia|^cuda-drivers|mlnx|^doca|lustre|amdgpu
