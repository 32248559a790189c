#!/bin/sh
# Installs version 1 of an empty beegfs-client, and offers version 2.
set -eu
mkdir -p /srv/driver/tree/DEBIAN
cd /srv/driver
for version in 1 2; do
  printf 'Package: beegfs-client\nVersion: %s\nArchitecture: all\nMaintainer: lab\nDescription: empty\n' $version \
    >tree/DEBIAN/control
  dpkg-deb --build tree $version.deb
done
dpkg --install 1.deb
printf '%s\nFilename: ./2.deb\nSize: %s\nSHA256: %s\n' "$(cat tree/DEBIAN/control)" "$(wc -c <2.deb)" \
  "$(sha256sum <2.deb | cut -d' ' -f1)" >Packages
echo 'deb [trusted=yes] file:/srv/driver ./' >/etc/apt/sources.list.d/driver.list
