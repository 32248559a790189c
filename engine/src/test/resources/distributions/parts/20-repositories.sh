# The repositories, which hold empty packages with the names and versions in packages/, and their indexes.

# listed REPOSITORY: the name and version of each of its packages.
listed() {
  cat "$here"/packages/* | while read -r pattern name number; do
    case $1 in $pattern) echo "$name $number" ;; esac
  done | sort -u -k1,1
}

# built REPOSITORY: prints its URL. The first host that needs it builds it for all.
built() (
  folder=/srv/shared/repositories/$1
  mkdir -p "$folder"
  cd "$folder"
  echo "file://$folder"
  exec >&2 9<.
  flock 9
  [ ! -e repodata ] || exit 0
  {
    printf 'Name: lab\nVersion: 1\nRelease: 1\nSummary: empty\nLicense: none\nBuildArch: noarch\n%%description\n%%files\n'
    listed "$1" | while read -r name number; do
      printf '%%package -n %s\nVersion: %s\nSummary: empty\n%%description -n %s\n%%files -n %s\n' "$name" "$number" "$name" "$name"
    done
  } >lab.spec
  rpmbuild --quiet -bb --define "_topdir $folder" lab.spec
  createrepo_c --quiet --general-compress-type=gz .
)

# section ID REPOSITORY ENABLED
section() {
  printf '[%s]\nname=%s\nbaseurl=%s\nenabled=%s\ngpgcheck=0\n\n' "$1" "$1" "$(built "$2")" "$3"
}

if [ $family != debian ]; then
  for program in apt apt-cache apt-get dpkg dpkg-query update-initramfs; do
    echo 'echo "$0 $*" >>/dev/shm/debian-tools; exit 127' | stand_in $program
  done
  install -m 666 /dev/null /dev/shm/debian-tools
fi

case $family in
  debian)
    listed "ubuntu$major" | while read -r name number; do
      printf 'Package: %s\nVersion: %s\nArchitecture: all\nFilename: %s.deb\nSize: 1\n\n' "$name" "$number" "$name"
    done | put /var/ubuntu/Packages
    echo 'deb [trusted=yes] file:/var/ubuntu ./' | put /etc/apt/sources.list
    apt-get -qq update ;;
  suse)
    section Basesystem sles15 1 | put /etc/zypp/repos.d/Basesystem.repo
    for product in SLES sle-module-basesystem sle-module-server-applications; do
      put /etc/products.d/$product.prod </dev/null
    done
    [ "$version" != 15.5 ] || put /etc/products.d/SLE_HPC.prod </dev/null
    put /etc/zypp/credentials.d/SCCcredentials </dev/null
    zypper --quiet --non-interactive refresh ;;
  redhat)
    echo "$major" | put /etc/dnf/vars/releasever
    case $id in
      rhel) file=redhat crb=codeready-builder-for-rhel-$major-x86_64 suffix=-rpms ;;
      *) file=$id crb=$([ "$major" = 8 ] && echo powertools || echo crb) suffix= ;;
    esac
    # RHEL has all that it needs, except 8.8, whose CRB is off as its rebuilds' is. AlmaLinux has nothing added.
    {
      section "$crb-debug$suffix" none 0
      section "$crb$suffix" "crb$major" "$([ "$id" = rhel ] && [ "$version" != 8.8 ] && echo 1 || echo 0)"
      section baseos "el$major" 1
    } | put "/etc/yum.repos.d/$file.repo"
    [ "$id" = almalinux ] || { section epel "epel$major" 1; section epel-source none 0; } | put /etc/yum.repos.d/epel.repo
    [ "$id" != rocky ] || section OpenHPC "ohpc$major" 1 | put /etc/yum.repos.d/OpenHPC.repo
    dnf --quiet --releasever="$major" makecache ;;
esac
