#!/bin/sh
# Gives Debian's dnf two repositories of empty packages. Debian's rpm keeps its database in the home, unless told otherwise.
set -e
mkdir -p /etc/rpm /etc/dnf/vars /etc/yum.repos.d
echo '%_dbpath /var/lib/rpm' >/etc/rpm/macros.lab
echo 9 >/etc/dnf/vars/releasever
rpm --initdb
cd "$(mktemp -d)"
# build REPOSITORY VERSION NAME[,FIELD]...
build() {
  folder=/opt/$1
  printf 'Name: lab\nSummary: test\nVersion: %s\nRelease: 1\nLicense: none\nBuildArch: noarch\n%%description\ntest\n' "$2" >lab.spec
  shift 2
  for package; do
    name=${package%%,*}
    printf '%%package -n %s\nSummary: test\n%%description -n %s\ntest\n%%files -n %s\n' "$package" "$name" "$name" | tr , '\n' >>lab.spec
  done
  rpmbuild -bb --quiet -D "_topdir $PWD" -D "_rpmdir $folder" -D '_build_name_fmt %%{NAME}-%%{VERSION}.rpm' lab.spec
  createrepo_c --quiet "$folder"
}
build base 1.0 'app,Requires: libapp,Recommends: extra' libapp extra 'timed,Epoch: 3' tool 'rival,Conflicts: tool' spare
build updates 2.0 'app,Requires: libapp' tool
build files 1.0 loose
