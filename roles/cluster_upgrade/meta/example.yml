# Upgrades Slurm, Determined and the other packages while jobs run.
# hpcplay upgrade.yml -i hosts
upgrade_slurm: false
upgrade_drain_for: ^(linux-(image|modules)|kernel)|nvidia|beegfs
