#!/usr/bin/env bash
# What lab/cluster and lab/vm share: the Debian tree, the apt repository, the bridges and the commands.
# A script sets `lab` (the lab's name) and `boot_seconds`, sources this file, defines these and calls `main "$@"`:
#   build                makes the images
#   boot NAME NUMBER     starts a host whose addresses end in NUMBER
#   listens NAME NUMBER  tells whether its sshd is up
#   halt NAME            ends it
suite=${LAB_SUITE:-trixie}
net=hpclab-${lab:?}
images=${LAB_HOME:-${TMPDIR:-/var/tmp}/hpcplay-cluster}
base=$images/$suite/base repo=$images/$suite/repo home=$images/labs/$lab
list=$(dirname "$0")/packages

# Bridge brN carries subnets[N].0/24, and a host reaches it by ethN.
subnets=(198.18.0)
[[ ${LAB_NETWORKS:-1} != 2 ]] || subnets+=(198.19.0)

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# install_tools COMMAND:PACKAGE...
# Ubuntu lacks Debian's archive keyring, without which mmdebstrap cannot check what it downloads.
install_tools() {
  local need missing=()
  for need in mmdebstrap:mmdebstrap dpkg-scanpackages:dpkg-dev ip:iproute2 ssh:openssh-client "$@"; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
  done
  [[ -e /usr/share/keyrings/debian-archive-keyring.gpg ]] || missing+=(debian-archive-keyring)
  ((${#missing[@]})) || return 0
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

build_base() {
  rm -rf "$base" "$repo"; mkdir -p "$repo"
  mmdebstrap --quiet --variant=apt --include=systemd,systemd-sysv,dbus,openssh-server,sudo,procps,iproute2 \
    "$suite" "$base"
  rm -f "$base"/etc/apt/sources.list.d/* "$base"/etc/apt/apt.conf.d/*proxy*
  echo 'deb [trusted=yes] file:/srv/repo ./' >"$base/etc/apt/sources.list"
  echo force-unsafe-io >"$base/etc/dpkg/dpkg.cfg.d/lab"
  : >"$base/etc/resolv.conf"; : >"$base/etc/machine-id"
  chroot "$base" useradd -m -s /bin/bash admin
  echo 'admin ALL=(ALL) NOPASSWD:ALL' >"$base/etc/sudoers.d/admin"
  for d in root home/admin; do install -D -m 644 "$images/key.pub" "$base/$d/.ssh/authorized_keys"; done
  : >"$repo/.packages"
}

# fill_repository: adds the packages named on standard input. It only grows, so labs that are running keep working.
fill_repository() {
  local wanted
  wanted=$(xargs -rn 1 | sort -u | grep -vxFf "$repo/.packages") || return 0
  mmdebstrap --quiet --variant=extract --include=base-files --extract-hook="APT_CONFIG=\$MMDEBSTRAP_APT_CONFIG \
    apt-get -qq -y -d -o Dir::State::status=$base/var/lib/dpkg/status -o Dir::Cache::archives=$repo \
    install ${wanted//$'\n'/ }" "$suite" /dev/null
  (cd "$repo" && dpkg-scanpackages . >Packages.new 2>/dev/null && mv Packages.new Packages)
  echo "$wanted" >>"$repo/.packages"
}

# The key, the tree and the repository.
build_shared() (
  mkdir -p "$images"
  exec 9>"$images/lock"; flock 9
  [[ -e $images/key ]] || ssh-keygen -q -t ed25519 -N '' -f "$images/key"
  [[ -e $repo/.packages ]] || build_base
  awk -v suite="$suite" '/^[a-z]/ && (NF == 1 || $2 == suite) { print $1 }' "$list" | fill_repository
  # Apart, because they may conflict with those of the list.
  fill_repository <<<"${LAB_PACKAGES:-}"
)

make_bridges() {
  local n
  ip netns add "$net"
  ip -n "$net" link set lo up
  for n in "${!subnets[@]}"; do
    ip -n "$net" link add "br$n" type bridge
    ip -n "$net" addr add "${subnets[n]}.1/24" dev "br$n"
    ip -n "$net" link set "br$n" up
  done
}

await() {
  local deadline=$((SECONDS + ${boot_seconds:?}))
  while ((SECONDS < deadline)); do
    listens "$@" && return
    sleep 0.5
  done
  die "$1 did not start; see $home/run/$1/log"
}

up() {
  build >&2; down
  install -D -m 600 "$images/key" "$home/key"
  make_bridges
  : >"$home/hosts"; : >"$home/known_hosts"
  local number=10 name address
  for name; do
    address=${subnets[0]}.$((++number))
    mkdir -p "$home/run/$name"
    boot "$name" "$number"
    echo "$name ansible_host=$address" >>"$home/hosts"
    echo "$address $(cut -d' ' -f1,2 "$base/etc/ssh/ssh_host_ed25519_key.pub")" >>"$home/known_hosts"
  done
  cat >>"$home/hosts" <<INI

[all:vars]
ansible_user=admin
ansible_ssh_private_key_file=$home/key
ansible_ssh_common_args='-o UserKnownHostsFile=$home/known_hosts'
INI
  number=10
  for name; do await "$name" "$((++number))"; done
  echo "$home"
}

down() {
  local dir
  for dir in "$home"/run/*/; do
    [[ ! -d $dir ]] || halt "$(basename "$dir")"
  done
  ip netns del "$net" 2>/dev/null || true
  rm -rf "$home/run" "$home/shared"
}

main() {
  ((EUID == 0)) || die "the lab needs root; run it with sudo"
  [[ ${LAB_NETWORKS:-1} == [12] ]] || die "LAB_NETWORKS must be 1 or 2"
  case ${1:-} in
    up) shift; up "${@:?name the hosts}" ;;
    run) shift; exec ip netns exec "$net" "$@" ;;
    down | build) "$1" ;;
    *) echo "usage: ${0##*/} up NAME... | run COMMAND... | down | build" >&2; exit 2 ;;
  esac
}
