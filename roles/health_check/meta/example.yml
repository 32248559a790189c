# Has each worker drain itself while a share is missing or hung, or a local disk is full.
# hpcplay site.yml -i hosts
health_check_mounts: [/projects]
health_check_disks: [/local]
health_check_full_percent: 90
