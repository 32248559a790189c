# Measures the nodes, and plans slurm.conf with its partitions.
# hpcplay site.yml -i hosts
slurm_partitions:
  - {name: short, default: true, max_time: "04:00:00", default_time: "01:00:00"}
  - {name: long, nodes: "workers:!head", max_time: "7-00:00:00", default_memory_per_cpu: 1G}
slurm_interactive_max_time: "02:00:00"
slurm_memory_percent: 90
