#!/bin/sh
# Builds two repositories of empty packages, and serves them on the host itself.
set -e
# build REPOSITORY NAME VERSION [FIELD]...
build() {
  folder=/opt/www/$1 file=$2_$3.deb tree=$(mktemp -d)
  mkdir -p "$folder" "$tree/DEBIAN" "$tree/etc"
  echo setting >"$tree/etc/$2.conf"
  echo "/etc/$2.conf" >"$tree/DEBIAN/conffiles"
  printf 'Package: %s\nVersion: %s\nArchitecture: all\nSection: science\nMaintainer: lab\nDescription: test\n' "$2" "$3" \
    >"$tree/DEBIAN/control"
  shift 3
  [ $# = 0 ] || printf '%s\n' "$@" >>"$tree/DEBIAN/control"
  chmod 755 "$tree"
  dpkg-deb -Znone --build "$tree" "$folder/$file" >/dev/null
  {
    cat "$tree/DEBIAN/control"
    printf 'Filename: ./%s\nSize: %s\nSHA256: %s\n\n' "$file" "$(wc -c <"$folder/$file")" "$(sha256sum <"$folder/$file" | cut -c-64)"
  } >>"$folder/Packages"
}
build base app 1.0 'Depends: libapp' 'Recommends: extra'
build base rival 1.0 'Conflicts: tool'
build base server 1.0 'Provides: webserver'
for name in libapp extra tool held plugin-a plugin-b builder build-essential glue; do build base $name 1.0; done
for name in app tool held; do build updates $name 2.0 'Depends: libapp'; done
build files loose 1.0 'Depends: glue'
build files remote 1.0
build files broken 1.0 'Depends: plugin-b'
cd /opt/www
printf 'Package: thing\nBinary: thing\nVersion: 1\nBuild-Depends: builder\nDirectory: .\nChecksums-Sha256:\n %s 0 thing_1.dsc\n\n' \
  "$(sha256sum </dev/null | cut -c-64)" >base/Sources
for name in base updates; do
  (
    cd $name
    printf 'Origin: Lab\nSuite: %s\nDate: Sat, 01 Feb 2020 00:00:00 UTC\nSHA256:\n' $name
    for list in Packages Sources; do
      [ ! -e $list ] || echo " $(sha256sum <$list | cut -c-64) $(wc -c <$list) $list"
    done
  ) >$name/Release
done
mkdir signed
cp /srv/shared/apt/InRelease signed/
: >signed/Packages
printf '%s [trusted=yes] http://127.0.0.1:8000/base ./\n' deb deb-src >/etc/apt/sources.list
printf '%s\n' 'vault vault/word password sesame' | debconf-set-selections
systemd-run -q -p Type=forking busybox httpd -p 127.0.0.1:8000 -h /opt/www
