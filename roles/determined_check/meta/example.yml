# Says whether a cluster is ready for Determined's HPC launcher, and changes nothing.
# hpcplay determined-check.yml -i hosts
determined_check_urls: [http://registry.example.org/]
determined_check_job_wait: 60
