#!/bin/sh
# Mounts a file system that never answers on each folder.
set -e
[ -e /dev/fuse ] || mknod /dev/fuse c 10 229
for folder; do
  mkdir -p "$folder"
  exec 3<>/dev/fuse
  mount -i -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0,allow_other gone "$folder"
  sleep 1000 >/dev/null 2>&1 &
  echo $! >>/run/dead-servers
done
