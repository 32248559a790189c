# Names the faults of any Slurm cluster, each with its cause and fix, and changes nothing.
# hpcplay doctor.yml -i hosts
doctor_mounts: [/scratch, /projects]
