# Installs the packages that another role lacks, and upgrades none.
