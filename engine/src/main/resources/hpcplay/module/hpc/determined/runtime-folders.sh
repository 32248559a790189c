#!/bin/sh
# Says where Podman and Enroot would keep this user's state, and whether they can. It reads their settings, because
# 'podman info' would make the folders and leave a process behind. Its argument is master.yaml's ENROOT_RUNTIME_PATH.
user=$(id -un) uid=$(id -u)

# describe NAME PATH prints the name, the file system's type, "writable" or "unwritable", and the path.
describe() {
  path=$(printf '%s\n' "$2" | sed -e "s|\${*HOME}*|$HOME|g" -e "s|\${*USER}*|$user|g" -e "s|\$(whoami)|$user|g" \
    -e "s|\${*UID}*|$uid|g" -e "s|\$(id -u)|$uid|g" -e "s|\${*XDG_RUNTIME_DIR}*|${run:-/run}|g")
  there=$path
  while [ ! -e "$there" ] && [ "$there" != "${there%/*}" ]; do there=${there%/*}; done
  type=$(df -PT -- "${there:-/}" 2>/dev/null | awk 'NR == 2 { print $2 }')
  if [ -w "${there:-/}" ]; then access=writable; else access=unwritable; fi
  echo "$1 ${type:-unknown} $access $path"
}

# setting KEY FILE
setting() {
  sed -n "s/^[[:space:]]*$1[[:space:]]*=[[:space:]]*[\"']\([^\"']*\).*/\1/p" "$2" 2>/dev/null | grep .
}

# folders_of PROGRAM sets the folders that it starts from: a login's, or those that hpcplay's wrapper gives it.
folders_of() {
  program=$(command -v "$1") || return
  data=${XDG_DATA_HOME:-$HOME/.local/share} run=${XDG_RUNTIME_DIR-}
  # A job inherits the variable, but not the folder.
  [ -d "$run" ] || run=
  if head -c 4096 "$program" | grep -q /etc/slurm/container-runtime.conf; then
    data=$(sed -n 's/^store=//p' /etc/slurm/container-runtime.conf)/$uid
    run=$(sed -n 's/^run=//p' /etc/slurm/container-runtime.conf)/$uid
  fi
}

if folders_of podman; then
  own=$HOME/.config/containers/storage.conf
  describe graphroot "$(setting graphroot "$own" || setting rootless_storage_path "$own" ||
    setting rootless_storage_path /etc/containers/storage.conf || echo "$data/containers/storage")"
  describe runroot "$(setting runroot "$own" || echo "${run:-/tmp}/containers")"
  if command -v unshare >/dev/null; then unshare --user true 2>/dev/null || echo 'lacks user namespaces'; fi
  command -v newuidmap >/dev/null || echo 'lacks newuidmap'
  grep -qs -e "^$user:" -e "^$uid:" /etc/subuid || getsubids "$user" >/dev/null 2>&1 || echo 'lacks subordinate ids'
fi
if folders_of enroot; then
  configured=$(sed -n 's/^ENROOT_RUNTIME_PATH[[:space:]=]*//p' /etc/enroot/enroot.conf 2>/dev/null | tail -n 1)
  describe ENROOT_RUNTIME_PATH "${1:-${ENROOT_RUNTIME_PATH:-${configured:-${run:-/run}/enroot}}}"
fi
exit 0
