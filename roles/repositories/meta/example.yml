# Switches on the repositories that Slurm comes from: EPEL, CRB and OpenHPC, or the modules of SLES.
# hpcplay site.yml -i hosts
repositories_epel_package: https://mirror.example.org/epel/epel-release-latest-9.noarch.rpm
