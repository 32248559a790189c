#!/bin/sh
# Looks at a worker. Nothing here changes anything.
# shellcheck disable=SC2016,SC2154 # Quoted scripts are for inner shells, and ask.sh sets $answer and $patience.

# worker USER SCRIPT, where the script is runtime-folders.sh
worker() {
  ask hostname uname -n
  ask slurmd slurmd -V &&
    ask cgroup.conf sh -c 'cat /run/slurm/conf/cgroup.conf 2>/dev/null || cat /etc/slurm/cgroup.conf'
  ask pbs qstat --version
  for runtime in apptainer singularity; do
    ask $runtime $runtime --version && ask "$runtime suid" sh -c '
      folder=$("$0" buildcfg | sed -n "s/^LIBEXECDIR=//p")
      [ -n "$folder" ] || { echo "$0 does not name its folders"; exit 125; }
      [ -u "$folder/apptainer/bin/starter-suid" ] || [ -u "$folder/singularity/bin/starter-suid" ]' $runtime
  done
  rootless=false
  ask podman podman --version && rootless=true
  ask enroot enroot version && rootless=true
  ! $rootless || ask_as "$1" 'runtime folders' sh -c "$2"
  ask cards sh -c 'for card in $(grep -ls ^PCI_ID=10DE: /sys/bus/pci/devices/*/uevent); do
    grep "^PCI_CLASS=3....$" "$card"; done; :'
  ask driver nvidia-smi --query-gpu=driver_version --format=csv,noheader
}

# reach NAME ADDRESS PORT... tries the admin node by the name, or by the address if that does not resolve.
reach() {
  ask name getent ahostsv4 -- "$1" || ask fallback getent ahostsv4 -- "$2" || return
  address=${answer%% *}
  shift 2
  ask link sh -c 'route=$(ip -o route get "$0") || exit
    link=${route#* dev }; link=${link%% *}
    echo "$link $(cat "/sys/class/net/$link/speed" 2>/dev/null)"' "$address"
  for port; do connect "port $port" "$address" "$port"; done
}

# read_mark USER FOLDER FILE. A server may shut root out, and may need a moment to show a new file.
read_mark() {
  set -- "$1" "read $2" sh -c 'for _ in 1 2; do [ -e "$0" ] || sleep 1; done; cat "$0"' "$2/$3"
  if timeout "$patience" id -- "$1" >/dev/null 2>&1 && ask_as "$@"; then return; fi
  shift
  ask "$@"
}
