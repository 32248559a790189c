nfs_package: nfs-common
